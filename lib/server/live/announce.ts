import { z } from 'zod'
import { announcementSchema } from '@/lib/engine/live-message'
import type { Transaction } from '@/lib/server/database/client'

export const LIVE_CHANNEL = 'groundplan_live'
/** Postgres refuses a payload of this size. */
const NOTIFY_BYTES = 8_000

const sightingSchema = z.object({
  topic: z.literal('sighting'),
  workspaceId: z.string(),
  planKey: z.string(),
  person: z.object({ id: z.string(), name: z.string() }),
  tab: z.string(),
  /** Counts a tab's reports, which can overtake each other. */
  turn: z.int(),
  here: z.boolean(),
  field: z.string().nullable(),
  leaseMs: z.number(),
})
export type Sighting = z.infer<typeof sightingSchema>

/** All that instances tell each other. One that has just begun to listen asks who is there with a roll call. */
export const noticeSchema = z.union([announcementSchema, sightingSchema, z.object({ topic: z.literal('rollCall') })])
export type Notice = z.infer<typeof noticeSchema>

/** Tells every instance once the transaction commits. A change too large to carry is left for browsers to fetch. */
export async function announce(tx: Transaction, notice: Notice): Promise<void> {
  const whole = JSON.stringify(notice)
  const payload = Buffer.byteLength(whole) < NOTIFY_BYTES ? whole : JSON.stringify({ ...notice, change: undefined })
  await tx.$executeRaw`SELECT pg_notify(${LIVE_CHANNEL}, ${payload})`
}
