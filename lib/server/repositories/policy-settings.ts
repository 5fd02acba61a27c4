import { z } from 'zod'
import {
  ENFORCEMENT_NAMES,
  enforcementOf,
  ENFORCEMENTS,
  GATE_RULES,
  gatePolicySchema,
  GATES,
} from '@/lib/engine/gates/gate'
import { refuse } from '@/lib/engine/refusal'
import { SIGN_OFF_RULE_NAMES, SIGN_OFF_RULES } from '@/lib/engine/reviews/review'
import { fingerprintOf } from '@/lib/repo/remote/ssh-keys'
import type { Database } from '@/lib/server/core/database/client'
import { byRepository, workspaceOperation } from '@/lib/server/core/operation'
import { guessPage } from '@/lib/server/hosts/address'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { changeRepository } from './change-repository'
import { repositoryInput } from './inputs'
import { webhookOf } from './push-webhook'
import { committerOf, loadRepository } from './stored-remote'

/** What only admins see. The credential itself is never read back. */
export const readRepositorySettings = workspaceOperation({
  name: 'readRepositorySettings',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  async run({ db }, { repositoryId }) {
    const repository = await loadRepository(db, repositoryId)
    const { name, email, key } = committerOf(repository)
    return {
      commits: { name, email, isDefaultEmail: repository.committerEmail === null, signingKey: key.publicKey },
      page: guessPage(repository.location),
      hasCredential: repository.credential !== null,
      publicKey: repository.publicKey,
      hostFingerprint: repository.hostKey && fingerprintOf(repository.hostKey),
      webhook: { ...webhookOf(repository), seenAt: repository.webhookSeenAt?.toISOString() ?? null },
    }
  },
})

export const setGateLevel = workspaceOperation({
  name: 'setGateLevel',
  role: 'admin',
  input: repositoryInput.extend({ gate: z.enum(GATES), level: z.enum(ENFORCEMENTS) }),
  workspaceOf: byRepository,
  run: (call, { repositoryId, gate, level }) =>
    changeRepository(call, repositoryId, async (tx, { name, gatePolicy }) => {
      const rule = GATE_RULES[gate]
      if (enforcementOf(gate, { [gate]: level }) !== level) {
        refuse(
          'invalid',
          `The ${rule.name} is at least “${ENFORCEMENT_NAMES[rule.enforcement]}”. A repository can make a check stricter, but not less strict.`,
          { field: 'level' },
        )
      }
      const policy = gatePolicySchema.parse(gatePolicy)
      const from = enforcementOf(gate, policy)
      if (from === level) return null
      await tx.repository.update({ where: { id: repositoryId }, data: { gatePolicy: { ...policy, [gate]: level } } })
      return {
        type: 'repository.gate-level-changed',
        summary: `set the ${rule.name} to “${ENFORCEMENT_NAMES[level]}” for ${name}`,
        details: { gate, from, to: level },
      }
    }),
})

export const allowSpeed = workspaceOperation({
  name: 'allowSpeed',
  role: 'admin',
  input: repositoryInput.extend({ allow: z.boolean() }),
  workspaceOf: byRepository,
  run: (call, { repositoryId, allow }) =>
    changeRepository(call, repositoryId, async (tx, repository) => {
      if (repository.allowSpeed === allow) return null
      await tx.repository.update({ where: { id: repositoryId }, data: { allowSpeed: allow } })
      return {
        type: 'repository.pace-changed',
        summary: `turned quick plans ${allow ? 'on' : 'off'} for ${repository.name}`,
        details: { allow },
      }
    }),
})

export const shareTestFiles = workspaceOperation({
  name: 'shareTestFiles',
  role: 'admin',
  input: repositoryInput.extend({ share: z.boolean() }),
  workspaceOf: byRepository,
  async run(call, { repositoryId, share }) {
    await changeRepository(call, repositoryId, async (tx, { name, gatePolicy }) => {
      const policy = gatePolicySchema.parse(gatePolicy)
      if ((policy.sharedTests ?? false) === share) return null
      const data = { gatePolicy: { ...policy, sharedTests: share } }
      await tx.repository.update({ where: { id: repositoryId }, data })
      return {
        type: 'repository.test-files-changed',
        summary: `gave each ${share ? 'unit' : 'task'} in ${name} a test file of its own`,
        details: { share },
      }
    })
    // These show their proposed tasks now. Any other plan takes the setting with its next command.
    const asking = await call.db.$queryRaw<{ id: string }[]>`
      SELECT id FROM "Plan"
      WHERE "repositoryId" = ${repositoryId} AND status = 'open' AND phase = 'complete' AND state ->> 'slicing' <> 'created'`
    for (const { id } of asking) await reportToPlan(call.db, id, { type: 'policyChanged' })
  },
})

/** Any other plan takes a new rule with its next command. */
export async function tellHeldPlans(db: Database, repositoryId: string): Promise<void> {
  const held = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Plan"
    WHERE "repositoryId" = ${repositoryId} AND status = 'open' AND state #>> '{reviewing,signOffDue,id}' IS NOT NULL`
  for (const { id } of held) await reportToPlan(db, id, { type: 'policyChanged' })
}

export const setSignOffRule = workspaceOperation({
  name: 'setSignOffRule',
  role: 'admin',
  input: repositoryInput.extend({
    rule: z.enum(SIGN_OFF_RULES, `The sign-off rule must be one of: ${SIGN_OFF_RULES.join(', ')}.`),
  }),
  workspaceOf: byRepository,
  async run(call, { repositoryId, rule }) {
    await changeRepository(call, repositoryId, async (tx, { name, gatePolicy }) => {
      const policy = gatePolicySchema.parse(gatePolicy)
      const from = policy.signOff ?? 'never'
      if (from === rule) return null
      await tx.repository.update({ where: { id: repositoryId }, data: { gatePolicy: { ...policy, signOff: rule } } })
      return {
        type: 'repository.sign-off-changed',
        summary: `set the sign-off for ${name} to “${SIGN_OFF_RULE_NAMES[rule]}”`,
        details: { from, to: rule },
      }
    })
    await tellHeldPlans(call.db, repositoryId)
  },
})
