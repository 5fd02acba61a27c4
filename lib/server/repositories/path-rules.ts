import { z } from 'zod'
import { gatePolicySchema } from '@/lib/engine/gates/gate'
import { idSchema } from '@/lib/engine/limits'
import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { memberNamed, ownersEntries } from '@/lib/engine/reviews/code-owners'
import { PATH_RULE_LIMITS, wantedRuleSchema, type PathRule, type WantedRule } from '@/lib/engine/reviews/path-rule'
import { sameJson } from '@/lib/engine/same-json'
import { CODE_OWNERS_PLACES } from '@/lib/grounding/impact/code-owners'
import { byRepository, workspaceOperation } from '@/lib/server/core/operation'
import { rulesOf } from '@/lib/server/plans/rules-of'
import { countOf, listOf } from '@/lib/text/wording'
import { fileContent } from './browse'
import { changeRepository } from './change-repository'
import { ensureClone } from './ensure-clone'
import { repositoryInput } from './inputs'
import { tellHeldPlans } from './policy-settings'
import { loadRepository } from './stored-remote'

const { rules: MOST_RULES, patterns: MOST_PATTERNS } = PATH_RULE_LIMITS
const TOO_MANY = `A repository can have at most ${MOST_RULES} sign-off rules, with ${MOST_PATTERNS} paths in all. Use wider paths.`

function ruleFrom({ memberIds, ...rule }: WantedRule, approvers: Person[]): PathRule {
  const members = [...new Set(memberIds)].map(
    (id) =>
      approvers.find((person) => person.id === id) ??
      refuse('invalid', 'Only members of this workspace can sign off; a viewer cannot. Reload to see who can.'),
  )
  return { ...rule, members }
}

function inWords(rules: PathRule[]): string {
  const [only, another] = rules
  if (!only || another) return countOf(rules.length, 'sign-off rule')
  return `the sign-off rule for ${listOf(only.paths)} (${only.members.map(({ name }) => name).join(' or ')})`
}

/** Adds, replaces and removes rules by their ids, so that two admins' changes to different rules both land. */
export const changePathRules = workspaceOperation({
  name: 'changePathRules',
  role: 'admin',
  input: repositoryInput.extend({
    save: z.array(wantedRuleSchema).max(MOST_RULES, TOO_MANY).default([]),
    remove: z.array(idSchema).max(MOST_RULES).default([]),
  }),
  workspaceOf: byRepository,
  async run(call, { repositoryId, save, remove }) {
    await changeRepository(call, repositoryId, async (tx, { name, gatePolicy }) => {
      const policy = gatePolicySchema.parse(gatePolicy)
      const { pathRules: from = [] } = policy
      const { approvers } = await rulesOf(tx, repositoryId)
      const saved = save.map((wanted) => ruleFrom(wanted, approvers))
      const removed = from.filter(({ id }) => remove.includes(id))
      const kept = from.filter((rule) => !removed.includes(rule))
      const to = [...new Map([...kept, ...saved].map((rule) => [rule.id, rule])).values()]
      if (sameJson(from, to)) return null
      if (to.length > MOST_RULES || to.flatMap(({ paths }) => paths).length > MOST_PATTERNS)
        refuse('too_large', TOO_MANY)
      await tx.repository.update({ where: { id: repositoryId }, data: { gatePolicy: { ...policy, pathRules: to } } })
      const summary = `${saved.length > 0 ? `set ${inWords(saved)}` : `removed ${inWords(removed)}`} in ${name}`
      return { type: 'repository.sign-off-changed', summary, details: { from, to } }
    })
    await tellHeldPlans(call.db, repositoryId)
  },
})

/** The repository's CODEOWNERS, with the member that each of its owners seems to be. Null if it has none to read. */
export const readCodeOwners = workspaceOperation({
  name: 'readCodeOwners',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  async run({ db, workspaceId }, { repositoryId }) {
    if ((await loadRepository(db, repositoryId)).headCommit === null) return null
    const { gitDir, commit } = await ensureClone(db, repositoryId)
    for (const path of CODE_OWNERS_PLACES) {
      const content = await fileContent(gitDir, commit, path)
      if (content.kind !== 'text') continue
      const members = await db.user.findMany({
        where: { memberships: { some: { workspaceId, role: { not: 'viewer' } } } },
        select: { id: true, name: true, email: true },
      })
      const entries = ownersEntries(content.lines.join('\n'))
      const owners = [...new Set(entries.flatMap((entry) => entry.owners))]
      return {
        path,
        entries,
        owners: owners.map((owner) => ({ owner, memberId: memberNamed(owner, members)?.id ?? null })),
      }
    }
    return null
  },
})
