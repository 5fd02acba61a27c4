import { z } from 'zod'
import type { SectionId } from '@/lib/engine/interview/topics'
import { LIMITS, typedText } from '@/lib/engine/limits'

const MOST_LINES = 200

const lineSchema = z.object({
  text: typedText('A line of the hand-off', LIMITS.lineCharacters),
  /** The words that it rests on. Null where there are none, as when a person added the line. */
  quote: typedText('A quotation', LIMITS.lineCharacters).nullable(),
})
export type HandOffLine = z.infer<typeof lineSchema>

const linesSchema = z.array(lineSchema).max(MOST_LINES, `A part of the hand-off can hold at most ${MOST_LINES} lines.`)

export const handOffFields = {
  preferences: linesSchema,
  constraints: linesSchema,
  confidentTopics: linesSchema,
  doubtfulTopics: linesSchema,
  deferredQuestions: linesSchema,
  guidance: linesSchema,
}
export type HandOffLines = z.infer<z.ZodObject<typeof handOffFields>>
export type HandOffPart = keyof HandOffLines

export const HAND_OFF_PARTS: { part: HandOffPart; name: string }[] = [
  { part: 'preferences', name: 'Preferences observed' },
  { part: 'constraints', name: 'Implicit constraints' },
  { part: 'confidentTopics', name: 'Answered with confidence' },
  { part: 'doubtfulTopics', name: 'Answered with doubt' },
  { part: 'deferredQuestions', name: 'Deferred questions' },
  { part: 'guidance', name: 'Guidance for the recommendations' },
]

export interface HandOff extends HandOffLines {
  at: string
  section: SectionId
  /** Null for a switch by hand. */
  trigger: { question: string; answer: string } | null
}

/** People's lines, less those that Groundplan no longer writes, plus those that it newly does. */
export function mergeLines(current: HandOffLine[], before: HandOffLine[], fresh: HandOffLine[]): HandOffLine[] {
  const isIn = (lines: HandOffLine[], line: HandOffLine): boolean =>
    lines.some(({ text, quote }) => text === line.text && quote === line.quote)
  return [
    ...current.filter((line) => !isIn(before, line) || isIn(fresh, line)),
    ...fresh.filter((line) => !isIn(before, line) && !isIn(current, line)),
  ].slice(0, MOST_LINES)
}
