import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { PURPOSE_NAMES, PURPOSES, whyNotAskable } from '@/lib/engine/llm/request'
import { refuse } from '@/lib/engine/refusal'
import { maskQuotations } from '@/lib/engine/upgrade/mask-quotations'
import { recordAuditEvent } from '@/lib/server/audit-log/record-event'
import { storable } from '@/lib/server/core/database/storable'
import { enqueue } from '@/lib/server/core/jobs'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'
import { changeRequests, requestFromRow, requestInput, requireRequest } from './change-requests'
import { recipientOf, requireProvider } from './stored-provider'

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
      await recordAuditEvent(tx, {
        workspaceId,
        actor: caller,
        type: 'model.asked',
        summary: `asked the model ${model} at ${new URL(address).host} for ${PURPOSE_NAMES[purpose]} in ${plan.key}`,
        details: { address, model, commit: prompt.commit, files: prompt.files },
        plan: { id: plan.id, key: plan.key },
      })
    }),
})

/** The latest for this purpose. An earlier answer returns if the latest is cancelled. */
export const readModelRequest = workspaceOperation({
  name: 'readModelRequest',
  role: 'viewer',
  input: z.object({ planId: idSchema, purpose: z.enum(PURPOSES) }),
  workspaceOf: byPlan,
  async run({ db }, where) {
    const row = await db.modelRequest.findFirst({ where, orderBy: { createdAt: 'desc' }, omit: { basis: true } })
    return { request: row && maskQuotations(requestFromRow(row)) }
  },
})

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
