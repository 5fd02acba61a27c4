'use server'

import { call } from '@/app/_server/call'
import type { CommandInput } from '@/lib/engine/plan/decide'
import type { InteractionMode, Pace, Plan } from '@/lib/engine/plan/plan'
import type { Result } from '@/lib/engine/refusal'
import { commandPlan } from '@/lib/server/operations/plans/command-plan'
import { createPlan } from '@/lib/server/operations/plans/create-plan'
import { deletePlan } from '@/lib/server/operations/plans/delete-plan'

export async function createPlanAction(input: {
  repositoryId: string
  idempotencyKey: string
  request: string
  mode: InteractionMode
  pace: Pace
  survey: boolean
}): Promise<Result<{ id: string; key: string }>> {
  return call(createPlan, input)
}

export async function commandPlanAction(input: {
  planId: string
  idempotencyKey: string
  command: CommandInput
}): Promise<Result<Plan>> {
  return call(commandPlan, input)
}

export async function deletePlanAction(input: { planId: string }): Promise<Result<null>> {
  return call(deletePlan, input)
}
