import { z } from 'zod'
import { formatCount } from '@/lib/text/wording'

export const LIMITS = {
  textCharacters: 50_000,
  lineCharacters: 1_000,
  titleCharacters: 200,
  problemCharacters: 500,
  artifactBytes: 500_000,
  units: 200,
  tasks: 1_000,
} as const

/** Text that a person typed. `what` names it in the refusal, such as "A request". */
export function typedText(what: string, limit: number = LIMITS.textCharacters): z.ZodString {
  return z.string().max(limit, `${what} can be at most ${formatCount(limit)} characters. Shorten it and try again.`)
}

/** Nothing to read: only spaces, controls, zero-width characters, fillers or the empty braille cell. */
export function isBlank(text: string): boolean {
  return !/[^\s\p{Cc}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u.test(text)
}

export function requiredText(what: string, limit: number = LIMITS.textCharacters): z.ZodString {
  return typedText(what, limit).refine((text) => !isBlank(text), `${what} cannot be blank. Write a few words first.`)
}

export const textToCheckSchema = requiredText('The text to look for')

export const idSchema = z.string().regex(/^[\w-]{1,64}$/, 'That is not a valid id.')
