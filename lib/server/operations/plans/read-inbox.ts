import { z } from 'zod'
import { whyCannotDecide } from '@/lib/engine/gates/approval'
import { blockOf } from '@/lib/engine/gates/standing'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { planFromState } from '@/lib/server/plans/load-plan'
import { rulesOf } from '@/lib/server/plans/rules-of'

/** `items` wait for the caller's decision; `sent` are the caller's own, which wait for someone else's. */
export const readInbox = workspaceOperation({
  name: 'readInbox',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId }) {
    const rows = await db.plan.findMany({
      where: { workspaceId, approvalWaits: { some: {} } },
      select: { state: true, repositoryId: true },
    })
    const byPlan = await Promise.all(
      rows.map(async ({ state, repositoryId }) => {
        const plan = planFromState(state)
        const rules = await rulesOf(db, repositoryId)
        return plan.justifications
          .filter(({ status }) => status === 'pending')
          .map((justification) => ({
            plan: { id: plan.id, key: plan.key, title: plan.title, repositoryId },
            justification,
            gate: plan.gates[justification.gate],
            block: blockOf(plan, justification.gate, rules.policy),
            mayDecide: whyCannotDecide(plan, justification, caller.id, rules) === null,
          }))
      }),
    )
    const waiting = byPlan.flat().sort((a, b) => a.justification.at.localeCompare(b.justification.at))
    return {
      items: waiting.filter(({ mayDecide }) => mayDecide),
      sent: waiting.filter(({ mayDecide, justification }) => !mayDecide && justification.author.id === caller.id),
    }
  },
})
