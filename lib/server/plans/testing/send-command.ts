import { commandPlan } from '@/lib/server/plans/command-plan'
import { loadPlan } from '@/lib/server/plans/load-plan'

/** The plan as it is stored after a command. */
export async function planAfterCommand(...[call, input]: Parameters<typeof commandPlan.perform>) {
  await commandPlan.perform(call, input)
  return (await loadPlan(call.db, input.planId))!.plan
}
