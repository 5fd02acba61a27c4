import { refuse } from '@/lib/engine/refusal'

/** What the three agents send. Each has more fields, and leaves some of these out. */
export interface HookEvent {
  name?: string
  session?: string
  cwd?: string
  transcript?: string
  tool?: string
  toolUse?: string
  plan?: string
  planFile?: string
  lastMessage?: string
}

/** The text at a path of keys in parsed JSON. Zod would double the time that the hook takes on a turn with no plan. */
export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = keys.reduce((at, key) => (at as Record<string, unknown> | null | undefined)?.[key], value)
  return typeof found === 'string' && found.trim() !== '' ? found : undefined
}

export function parsedOrNull(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return null
  }
}

export function readEvent(input: string): HookEvent {
  const event = parsedOrNull(input.trim())
  if (event === null || typeof event !== 'object')
    refuse('invalid', 'Standard input is not an agent’s event in JSON. `groundplan init` sets the hook up.')
  const inTool = (key: string): string | undefined => textAt(event, 'tool_input', key)
  return {
    name: textAt(event, 'hook_event_name'),
    session: textAt(event, 'session_id') ?? textAt(event, 'transcript_path'),
    cwd: textAt(event, 'cwd'),
    transcript: textAt(event, 'transcript_path'),
    tool: textAt(event, 'tool_name'),
    toolUse: textAt(event, 'tool_use_id'),
    plan: inTool('plan'),
    planFile: inTool('planFilePath') ?? inTool('plan_filename') ?? inTool('plan_path'),
    lastMessage: textAt(event, 'last_assistant_message'),
  }
}
