import { errorMessage } from '@/lib/cli/launch-error'
import type { HookAgent } from '@/lib/formats/agent-settings'
import { answerFor, failure } from './answer'
import type * as Decider from './decide'
import { readEvent, type HookEvent } from './event'
import { PLAN_FINDERS } from './find-plan'
import { openPlace } from './place'

/** The answer to an agent's event. Whatever goes wrong is said in it. The decider is loaded only for a plan. */
export async function runHook(
  agent: HookAgent,
  input: string,
  options: Decider.HookOptions,
  loadDecider: () => typeof Decider,
): Promise<object> {
  const at = Date.now()
  let event: HookEvent = {}
  try {
    event = readEvent(input)
    const text = await PLAN_FINDERS[agent](event).catch((error: unknown) => {
      // Codex would be held after every turn, plan or not.
      if (agent === 'codex') throw error
      return new Error(errorMessage(error))
    })
    if (text === null) return {}
    const place = await openPlace(event.cwd ?? process.cwd())
    return answerFor(agent, event.name, await loadDecider().decide({ agent, event, place, text, at }, options))
  } catch (error) {
    return answerFor(agent, event.name, failure(error, false))
  }
}
