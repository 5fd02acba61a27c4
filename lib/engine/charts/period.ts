import { z } from 'zod'

/** In days. */
export const periodSchema = z.enum(['30', '90', 'all'])
export type Period = z.output<typeof periodSchema>

/** The period that an address asks for, or the usual one. */
export function periodIn(value: unknown): Period {
  return periodSchema.safeParse(value).data ?? '90'
}
