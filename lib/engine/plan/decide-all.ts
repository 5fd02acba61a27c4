import type { Result } from '@/lib/engine/refusal'
import { decide, type Command, type Report } from './decide'
import type { Plan } from './plan'
import type { CommandContext, Decision } from './turn'

/** Several inputs as one decision: all of them, or the first refusal. */
export function decideAll(
  before: Plan,
  inputs: (Command | Report)[],
  commandContext: CommandContext,
): Result<Decision> {
  const whole: Decision = { plan: before, events: [], jobs: [] }
  for (const input of inputs) {
    const result = decide(whole.plan, input, commandContext)
    if (!result.ok) return result
    whole.plan = result.value.plan
    whole.events.push(...result.value.events)
    whole.jobs.push(...result.value.jobs)
  }
  return { ok: true, value: whole }
}
