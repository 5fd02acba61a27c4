import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import type { Suggestion } from '@/lib/engine/llm/suggestion'
import type { Prompt, Purpose, Recipient, RequestStatus } from '@/lib/engine/llm/request'
import { refuse } from '@/lib/engine/refusal'
import type { Transaction } from '@/lib/server/core/database/client'
import type { ModelRequest } from '@/lib/server/core/database/generated/client'
import { announce } from '@/lib/server/live/announce'
import { notFound } from '@/lib/server/core/authorize'
import type { WorkspaceCall } from '@/lib/server/core/operation'
import { lockPlan, type LockedPlan } from '@/lib/server/plans/change-plan'

export interface StoredRequest extends Pick<ModelRequest, 'id' | 'providerVersion' | 'failure'> {
  purpose: Purpose
  status: RequestStatus
  recipient: Recipient
  prompt: Prompt | null
  suggestions: Suggestion[]
}

export const requestInput = z.object({ planId: idSchema, requestId: idSchema })

/** A stored request is trusted: only the server writes one. */
export function requestFromRow(row: Omit<ModelRequest, 'basis'>): StoredRequest {
  const { id, providerVersion, failure, purpose, status, recipient, prompt, suggestions } = row
  return { id, providerVersion, failure, purpose, status, recipient, prompt, suggestions } as unknown as StoredRequest
}

export async function requireRequest(tx: Transaction, planId: string, id: string): Promise<StoredRequest> {
  const row = await tx.modelRequest.findFirst({ where: { id, planId }, omit: { basis: true } })
  return row ? requestFromRow(row) : refuse('not_found', 'Someone has cancelled or replaced this request. Start again.')
}

/** Requests take the plan's lock, but are no part of its state: asking a model changes nothing in a plan. */
export function changeRequests<Value>(
  { workspaceId, transaction }: Pick<WorkspaceCall, 'workspaceId' | 'transaction'>,
  planId: string,
  change: (tx: Transaction, locked: LockedPlan) => Promise<Value>,
): Promise<Value> {
  return transaction(async (tx) => {
    const locked = (await lockPlan(tx, planId)) ?? notFound()
    const value = await change(tx, locked)
    await announce(tx, { topic: 'plan', workspaceId, planKey: locked.plan.key })
    return value
  })
}
