'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import type { SignOffRule } from '@/lib/engine/reviews/review'
import { restoreRevision } from '@/lib/server/operations/history/restore-revision'
import { setSignOffRule } from '@/lib/server/operations/reviews/set-sign-off-rule'

export async function restoreRevisionAction(input: {
  planId: string
  revision: number
}): Promise<Result<{ revision: number }>> {
  return call(restoreRevision, input)
}

export async function setSignOffRuleAction(input: { repositoryId: string; rule: SignOffRule }): Promise<Result<void>> {
  return call(setSignOffRule, input)
}
