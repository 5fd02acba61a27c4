import { PURPOSE_NAMES, whyNotAskable } from '@/lib/engine/model/request'
import { refuse } from '@/lib/engine/refusal'
import { recordAudit } from '@/lib/server/audit/record-audit'
import { enqueue } from '@/lib/server/jobs/enqueue'
import { changeRequests, requestInput, requireRequest } from '@/lib/server/model/change-requests'
import { requireProvider } from '@/lib/server/model/stored-provider'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

/** A call holds one of the worker's slots for minutes, and gates need them too. */
const MOST_AT_ONCE = 2

/** Sends the stored prompt, as it was shown, to the recipient that was shown. */
export const sendModelRequest = workspaceOperation({
  name: 'sendModelRequest',
  role: 'member',
  input: requestInput,
  workspaceOf: byPlan,
  run: (call, { planId, requestId }) =>
    changeRequests(call, planId, async (tx, { plan }) => {
      const { caller, workspaceId } = call
      const { status, prompt, purpose, providerVersion } = await requireRequest(tx, planId, requestId)
      if (status === 'sending' || status === 'answered') return
      if (!prompt) refuse('conflict', 'There is nothing to send yet. Wait until it is shown.')
      const obstacle = whyNotAskable(plan, purpose)
      if (obstacle) refuse('conflict', obstacle)
      const { model, address } = await requireProvider(tx, workspaceId, providerVersion)
      if ((await tx.modelRequest.count({ where: { status: 'sending', plan: { workspaceId } } })) >= MOST_AT_ONCE) {
        refuse('rate_limited', `The model works on at most ${MOST_AT_ONCE} requests at once. Try again in a moment.`)
      }
      await tx.modelRequest.updateMany({ where: { id: requestId }, data: { status: 'sending', failure: null } })
      await enqueue(tx, { name: 'ask-model', requestId, status: 'sending' })
      await recordAudit(tx, {
        workspaceId,
        actor: caller,
        type: 'model.asked',
        summary: `asked the model ${model} at ${new URL(address).host} for ${PURPOSE_NAMES[purpose]} in ${plan.key}`,
        details: { address, model, commit: prompt.commit, files: prompt.files },
        plan: { id: plan.id, key: plan.key },
      })
    }),
})
