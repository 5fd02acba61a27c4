import { z } from 'zod'
import { gatePolicySchema } from '@/lib/engine/gates/gate'
import { SIGN_OFF_RULE_NAMES, SIGN_OFF_RULES } from '@/lib/engine/reviews/review'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { reportToPlan } from '@/lib/server/plans/report-to-plan'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { repositoryInput } from '@/lib/server/repositories/inputs'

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
    const held = await call.db.$queryRaw<{ id: string }[]>`
      SELECT id FROM "Plan"
      WHERE "repositoryId" = ${repositoryId} AND status = 'open' AND state #>> '{reviewing,signOffDue,id}' IS NOT NULL`
    for (const { id } of held) await reportToPlan(call.db, id, { type: 'policyChanged' })
  },
})
