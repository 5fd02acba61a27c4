'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { startTextCheck } from '@/lib/server/operations/checks/start-text-check'

export async function startTextCheckAction(input: {
  repositoryId: string
  text: string
}): Promise<Result<{ id: string }>> {
  return call(startTextCheck, input)
}
