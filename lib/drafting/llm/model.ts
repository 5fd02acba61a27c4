import type { Prompt } from '@/lib/engine/llm/request'

/** Text in, text out, and no tools. `shape` is the answer's JSON Schema. A failure is thrown as a refusal. */
export type Model = (
  prompt: Pick<Prompt, 'instructions' | 'material'>,
  shape: Record<string, unknown>,
  signal: AbortSignal,
) => Promise<string>
