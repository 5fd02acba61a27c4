import { z } from 'zod'
import { LIMITS, typedText } from '@/lib/engine/limits'

/** The `person` of entries that nobody made. */
export const BY_GROUNDPLAN = 'groundplan'

const word = typedText('A filter', LIMITS.lineCharacters).trim().optional()

/** A time with its offset, or a day, which is taken in UTC at the given time. */
function moment(timeOfDay: string): z.ZodOptional<z.ZodType<Date, string>> {
  return z
    .union(
      [z.iso.datetime({ offset: true }), z.iso.date().transform((day) => `${day}T${timeOfDay}Z`)],
      'That is not a date. Write it as 2026-01-31.',
    )
    .transform((text) => new Date(text))
    .refine((date) => date.getUTCFullYear() > 0 && date.getUTCFullYear() < 10_000, 'Choose a year from 1 to 9999.')
    .optional()
}

export const auditFilters = z.object({
  person: word,
  /** The subject of an entry's type: `member` for `member.joined`. */
  kind: word,
  /** A plan's key. */
  plan: word,
  text: word,
  from: moment('00:00:00.000'),
  to: moment('23:59:59.999'),
})
export type AuditFilters = z.output<typeof auditFilters>

export const entryIdField = z
  .string()
  .regex(/^\d{1,18}$/, 'That is not a page of the log. Start again from the newest entries.')
  .optional()
