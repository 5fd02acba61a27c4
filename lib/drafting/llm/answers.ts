import { z } from 'zod'
import { unitFields, unitFileSchema } from '@/lib/engine/artifacts/design'
import { AREAS } from '@/lib/engine/engineering/areas'
import { LIMITS, requiredText, typedText } from '@/lib/engine/limits'
import type { Purpose } from '@/lib/engine/llm/request'

const MOST_SUGGESTIONS = 20
const MOST_LINES = 50
const PARAGRAPH_CHARACTERS = 5_000

const title = requiredText('A name', LIMITS.titleCharacters)
const line = requiredText('A line', LIMITS.lineCharacters)
const paragraph = typedText('A paragraph', PARAGRAPH_CHARACTERS).default('')
const prose = typedText('A text').default('')

/** Small models leave out what they have nothing for. */
function some<Item extends z.ZodType>(item: Item, most = MOST_SUGGESTIONS): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).max(most).default([])
}

const claimedCitationSchema = z.object({
  path: line,
  startLine: z.int(),
  endLine: z.int(),
  quote: typedText('A quote', PARAGRAPH_CHARACTERS).default(''),
})
export type ClaimedCitation = z.infer<typeof claimedCitationSchema>
const citations = some(claimedCitationSchema)

/** What a model may answer. Anything else that it writes is dropped. */
export const ANSWER_SCHEMAS = {
  questions: z.object({
    questions: z.array(z.object({ question: line, why: paragraph, citations })).max(MOST_SUGGESTIONS),
  }),
  recommendations: z.object({
    recommendations: z
      .array(
        z.object({
          matter: z.enum([...AREAS, 'success-criteria']),
          choice: line,
          reason: requiredText('A reason', PARAGRAPH_CHARACTERS),
          consequences: paragraph,
          alternatives: some(z.object({ name: title, gain: paragraph, cost: paragraph })),
          citations,
        }),
      )
      .max(MOST_SUGGESTIONS),
  }),
  design: z.object({
    approach: prose,
    technicalDesign: prose,
    rolloutNotes: prose,
    citations,
    alternatives: some(z.object({ name: title, tradeOff: paragraph })),
    units: z
      .array(
        z.object({
          label: title,
          name: title,
          goal: paragraph,
          stage: unitFields.stage.default(1),
          dependsOn: some(title, LIMITS.units),
          files: some(unitFileSchema, MOST_LINES),
          criteria: some(line, MOST_LINES),
          scenarios: some(line, MOST_LINES),
          citations,
        }),
      )
      .max(LIMITS.units)
      .refine((units) => new Set(units.map(({ label }) => label)).size === units.length),
    unitsToRemove: some(z.object({ label: title, why: paragraph }), LIMITS.units),
  }),
  critique: z.object({
    critiques: z
      .array(z.object({ role: title, about: title, text: requiredText('A critique', PARAGRAPH_CHARACTERS), citations }))
      .max(MOST_SUGGESTIONS),
  }),
} satisfies Record<Purpose, z.ZodType>

export type AnswerTo<Each extends Purpose> = z.output<(typeof ANSWER_SCHEMAS)[Each]>
export type Answer = AnswerTo<Purpose>

/** Providers' schema modes refuse these. The answer is still held to them. */
const UNPORTABLE = new Set(['$schema', 'default', 'maxLength', 'maxItems', 'minimum', 'maximum'])

export function shapeOf(schema: z.ZodType): Record<string, unknown> {
  const text = JSON.stringify(z.toJSONSchema(schema), (key, value: unknown) =>
    UNPORTABLE.has(key) ? undefined : value,
  )
  return JSON.parse(text) as Record<string, unknown>
}
