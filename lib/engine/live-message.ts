import { z } from 'zod'
import { patchSchema } from '@/lib/engine/live/patch'
import type { Present } from '@/lib/engine/live/presence'

/** A stream that has nothing else to say says this often that it is alive. */
export const HEARTBEAT_MS = 20_000

/** What a change to a plan can touch: its own state and comments, and the workspace's inboxes and touched files. */
export const PLAN_SUBJECTS = ['state', 'comments', 'inbox', 'files'] as const
export type PlanSubject = (typeof PLAN_SUBJECTS)[number]

export const isOwnedByPlan = (subject: string): boolean => subject === 'state' || subject === 'comments'

/** Followed like a plan's key, by a page that lists plans. Other pages hear only of what touches inboxes or files. */
export const ALL_PLANS = '*'

/** What a transaction tells every instance. */
export const announcementSchema = z.discriminatedUnion('topic', [
  z.object({
    topic: z.literal('plan'),
    workspaceId: z.string(),
    planKey: z.string(),
    /** Without it, anything may have changed. */
    touched: z.array(z.enum(PLAN_SUBJECTS)).optional(),
    /** Takes the plan from one revision to a later one. Whoever holds another revision fetches the plan. */
    change: z.object({ from: z.int(), to: z.int(), patch: patchSchema }).optional(),
  }),
  z.object({ topic: z.literal('repositories'), workspaceId: z.string() }),
  z.object({ topic: z.literal('workspace'), workspaceId: z.string() }),
])
export type Announcement = z.infer<typeof announcementSchema>

/** What a stream tells a browser. It hears `plan` and `presence` only for the plans that it follows. */
export type LiveMessage =
  | Announcement
  /** Some plans of the workspace changed. */
  | { topic: 'plans'; touched: PlanSubject[] }
  | { topic: 'presence'; planKey: string; people: Present[] }
  | { topic: 'heartbeat' }
