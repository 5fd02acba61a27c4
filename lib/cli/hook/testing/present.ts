import { randomUUID } from 'node:crypto'
import * as decider from '@/lib/cli/hook/decide'
import { runHook } from '@/lib/cli/hook/run-hook'

/** A plan as an agent's plan mode writes it. */
export function planOf(path: string, more = '') {
  return `# Retry a failed invoice export

## Context

An invoice export that fails is lost. It should go back on the queue.

## Changes

### 1. Queue a failed export again

Modify \`${path}\` so that a failed invoice export is queued again. ${more}

## Verification

1. Run the tests.
`
}

/** Presents plans in one session of Claude Code, and gives who was told what. */
export function presenter(cwd: string, options: Partial<decider.HookOptions> = {}) {
  const session = { cwd, session_id: randomUUID(), hook_event_name: 'PreToolUse', tool_name: 'ExitPlanMode' }
  return async (plan: string, changed: Partial<decider.HookOptions> = {}) => {
    const event = JSON.stringify({ ...session, tool_use_id: randomUUID(), tool_input: { plan } })
    const answer = await runHook('claude-code', event, { wait: 1, ...options, ...changed }, () => decider)
    const { permissionDecisionReason, additionalContext } = answer.hookSpecificOutput ?? {}
    return { sendBack: permissionDecisionReason, forPerson: answer.systemMessage, forAgent: additionalContext }
  }
}
