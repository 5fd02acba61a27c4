import { refuse } from '@/lib/engine/refusal'
import { decode } from '@/lib/text/decode'

/** Throws `Refused` for a binary. */
export function planFileText(bytes: Uint8Array): string {
  const text = decode(bytes)?.text
  if (text === undefined || text.includes('\0'))
    refuse('invalid', 'This is not a text file. Give the plan’s Markdown file.')
  return text
}
