import { printable } from '@/lib/cli/commands/plan-file'
import { errorMessage } from '@/lib/cli/launch-error'
import type { HookAgent } from '@/lib/formats/agent-settings'
import { shortened } from '@/lib/text/wording'

/** Claude Code and Codex put a longer text in a file, and show the model only its start. */
const MOST_CHARACTERS = 9_000

/** There is no way to approve: that is left to the person's own prompt. */
export type Outcome = { sendBack: string; forPerson?: string } | { forPerson?: string; forAgent?: string }

export function failure(error: unknown, needsSignOff: boolean): Outcome {
  const cause = errorMessage(error)
  if (!needsSignOff) return { forPerson: `Groundplan could not finish with this plan, and leaves it to you. ${cause}` }
  return {
    sendBack: `This plan needs a sign-off on the Groundplan board, which could not be had. ${cause} Do not start the work. Tell your user, and present the plan again once that is put right.`,
    forPerson: `Groundplan held the plan, since it needs a sign-off. ${cause}`,
  }
}

const tidy = (text: string | undefined): string | undefined => text && shortened(printable(text), MOST_CHARACTERS)

/** An outcome in the agent's own protocol. Fields that are undefined are left out of the JSON. */
export function answerFor(agent: HookAgent, eventName: string | undefined, outcome: Outcome): object {
  const systemMessage = tidy(outcome.forPerson)
  const isBeforePrompt = agent === 'claude-code' && eventName === 'PreToolUse'
  if (!('sendBack' in outcome)) {
    const additionalContext = isBeforePrompt ? tidy(outcome.forAgent) : undefined
    return { systemMessage, hookSpecificOutput: additionalContext && { hookEventName: eventName, additionalContext } }
  }
  const reason = tidy(outcome.sendBack)
  if (agent !== 'claude-code') return { systemMessage, decision: agent === 'codex' ? 'block' : 'deny', reason }
  const hookSpecificOutput = isBeforePrompt
    ? { hookEventName: eventName, permissionDecision: 'deny', permissionDecisionReason: reason }
    : { hookEventName: 'PermissionRequest', decision: { behavior: 'deny', message: reason } }
  return { systemMessage, hookSpecificOutput }
}
