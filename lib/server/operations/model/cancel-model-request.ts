import { changeRequests, requestInput } from '@/lib/server/model/change-requests'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

/** The worker notices, and drops the connection. An answer that came first is kept. */
export const cancelModelRequest = workspaceOperation({
  name: 'cancelModelRequest',
  role: 'member',
  input: requestInput,
  workspaceOf: byPlan,
  run: (call, { planId, requestId }) =>
    changeRequests(call, planId, async (tx) => {
      await tx.modelRequest.deleteMany({ where: { id: requestId, planId, status: { not: 'answered' } } })
    }),
})
