'use server'

import { call } from '@/app/_server/call'
import type { RelatedAction } from '@/lib/engine/discover/related-plan'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Result } from '@/lib/engine/refusal'
import { chooseRelatedPlan } from '@/lib/server/operations/discover/choose-related-plan'

export async function chooseRelatedPlanAction(input: {
  planId: string
  file: string
  action: RelatedAction
  scopeFile?: string | null
}): Promise<Result<Plan>> {
  return call(chooseRelatedPlan, input)
}
