import { z } from 'zod'
import type { PlanStatus } from '@/lib/engine/plan/plan'

export const DAY_MS = 86_400_000
export const TARGET_DATES = { min: '2000-01-01', max: '2099-12-31' } as const

/** A day of the calendar, never an instant, so that no time zone can move it. */
export const targetDateSchema = z.iso
  .date({ error: 'Give the target date as a day of the calendar, such as 2027-03-31.', abort: true })
  .refine((day) => day >= TARGET_DATES.min && day <= TARGET_DATES.max, 'Choose a target date from 2000 to 2099.')

/** The day in UTC, as in plans' keys, so that a team agrees on what is overdue. */
export function dayAt(instant: number): string {
  return new Date(instant).toISOString().slice(0, 10)
}

export function isOverdue(
  { status, targetDate }: { status: PlanStatus; targetDate: string | null },
  today: string,
): boolean {
  return status === 'open' && targetDate !== null && targetDate < today
}

/** "Mar 31, 2027", or "Mar 31" in the year of `today`. */
export function dayInWords(day: string, today = ''): string {
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : 'numeric'
  return new Date(day).toLocaleDateString('en', { timeZone: 'UTC', year, month: 'short', day: 'numeric' })
}
