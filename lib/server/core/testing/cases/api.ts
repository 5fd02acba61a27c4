import { makePlan } from '@/lib/engine/testing/make-plan'
import { inWorkspace, onPlan, type OperationCases } from '@/lib/server/core/testing/case'
import { makeToken } from '@/lib/server/tokens/testing/make-token'

export const operationCases: OperationCases = {
  createToken: ['viewer', inWorkspace({ name: 'Agent', scopes: ['comment'] })],
  listTokens: ['viewer', inWorkspace()],
  revokeToken: [
    'viewer',
    async ({ db, workspace }, caller) => ({ workspace, tokenId: (await makeToken(db, caller, workspace, [])).id }),
  ],

  listPlans: ['viewer', inWorkspace()],
  listPlanEvents: ['viewer', onPlan()],
  actOnPlan: [
    'member',
    async ({ workspace, addPlan }) => {
      const plan = makePlan()
      await addPlan(plan)
      return { workspace, key: plan.key, idempotencyKey: 'once' }
    },
  ],
}
