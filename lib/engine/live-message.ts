import { z } from 'zod'

/** It only says where to look: the data comes from the database. */
export const liveMessageSchema = z.discriminatedUnion('topic', [
  z.object({ topic: z.literal('plan'), workspaceId: z.string(), planKey: z.string() }),
  z.object({ topic: z.literal('repositories'), workspaceId: z.string() }),
  z.object({ topic: z.literal('workspace'), workspaceId: z.string() }),
])
export type LiveMessage = z.infer<typeof liveMessageSchema>
