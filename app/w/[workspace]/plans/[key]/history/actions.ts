'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { restoreRevision } from '@/lib/server/operations/history/restore-revision'

export async function restoreRevisionAction(input: {
  planId: string
  revision: number
}): Promise<Result<{ revision: number }>> {
  return call(restoreRevision, input)
}
