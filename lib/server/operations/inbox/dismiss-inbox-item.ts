import { z } from 'zod'
import { isDismissible, WAIT_KINDS } from '@/lib/engine/inbox/wait'
import { idSchema, LIMITS } from '@/lib/engine/limits'
import { announce } from '@/lib/server/live/announce'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

export const dismissInboxItem = workspaceOperation({
  name: 'dismissInboxItem',
  role: 'viewer',
  input: z.object({
    planId: idSchema,
    kind: z.enum(WAIT_KINDS).refine(isDismissible, 'This waits for an answer, so it stays until it has one.'),
    id: z.string().max(LIMITS.lineCharacters),
  }),
  workspaceOf: byPlan,
  run: ({ caller, workspaceId, transaction }, { planId, kind, id }) =>
    transaction(async (tx) => {
      const { key } = (await tx.plan.findUnique({ where: { id: planId }, select: { key: true } })) ?? notFound()
      await tx.inboxItem.updateMany({
        where: { planId, kind, waitId: id, personId: caller.id },
        data: { dismissed: true },
      })
      await announce(tx, { topic: 'plan', workspaceId, planKey: key, touched: ['inbox'] })
    }),
})
