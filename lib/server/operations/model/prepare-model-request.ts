import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { PURPOSES, whyNotAskable } from '@/lib/engine/model/request'
import { refuse } from '@/lib/engine/refusal'
import { storable } from '@/lib/server/database/storable'
import { enqueue } from '@/lib/server/jobs/enqueue'
import { changeRequests } from '@/lib/server/model/change-requests'
import { recipientOf, requireProvider } from '@/lib/server/model/stored-provider'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

/** Has the worker write down what would be sent. It sends nothing. */
export const prepareModelRequest = workspaceOperation({
  name: 'prepareModelRequest',
  role: 'member',
  input: z.object({ planId: idSchema, purpose: z.enum(PURPOSES) }),
  workspaceOf: byPlan,
  run: (call, { planId, purpose }) =>
    changeRequests(call, planId, async (tx, { plan }) => {
      const provider = await requireProvider(tx, call.workspaceId)
      const obstacle = whyNotAskable(plan, purpose)
      if (obstacle) refuse('conflict', obstacle)
      if (await tx.modelRequest.count({ where: { planId, purpose, status: 'sending' } })) {
        refuse('conflict', 'The model is already working on this. Wait for it, or cancel it.')
      }
      await tx.modelRequest.deleteMany({ where: { planId, purpose, status: { not: 'answered' } } })
      const recipient = storable(recipientOf(provider))
      const { id } = await tx.modelRequest.create({
        data: { planId, purpose, providerVersion: provider.version, recipient, basis: storable(plan) },
        select: { id: true },
      })
      await enqueue(tx, { name: 'ask-model', requestId: id, status: 'preparing' })
      return { id }
    }),
})
