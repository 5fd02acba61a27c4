import { z } from 'zod'
import { announcementSchema, type Announcement, type PlanSubject } from '@/lib/engine/live-message'
import type { PlanChange } from '@/lib/engine/live/patch'
import type { Transaction } from '@/lib/server/core/database/client'
import { storableJson } from '@/lib/server/core/database/storable'

/** A change that raises no revision carries no patch: a browser could not tell whether its copy already holds it. */
export function decisionMessage(
  workspaceId: string,
  planKey: string,
  change: PlanChange | undefined,
  also: { inbox: boolean; files: boolean },
): Announcement {
  const touched: PlanSubject[] = ['state']
  if (also.inbox) touched.push('inbox')
  // A collision names the other plan by its title.
  if (also.files || change?.patch.some(({ path }) => path[0] === 'title')) touched.push('files')
  const stored = change && change.from < change.to ? (JSON.parse(storableJson(change)) as PlanChange) : undefined
  return { topic: 'plan', workspaceId, planKey, touched, change: stored }
}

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
