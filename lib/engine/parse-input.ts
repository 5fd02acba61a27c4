import type { z } from 'zod'
import { refuse } from './refusal'

/** The value, or a refusal in the words of its first fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, raw: unknown): z.output<Schema> {
  const parsed = schema.safeParse(raw)
  if (parsed.success) return parsed.data
  const [issue] = parsed.error.issues
  const code = issue?.code === 'too_big' ? 'too_large' : 'invalid'
  refuse(code, issue?.message ?? 'That input is not valid.', { field: issue?.path.join('.') })
}
