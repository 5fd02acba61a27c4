import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { PRESENCE_LEASE_MS } from '@/lib/engine/live/presence'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { announce } from './announce'

/** No more than the right to hear a workspace's changes, which every open stream asks for again and again. */
export const checkAccess = workspaceOperation({
  name: 'checkAccess',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: ({ workspaceId }) => Promise.resolve({ workspaceId }),
})

/** Tells the instances where one of the caller's tabs is. Nothing is stored. */
export const reportPresence = workspaceOperation({
  name: 'reportPresence',
  role: 'viewer',
  input: z.object({
    workspace: z.string(),
    key: idSchema,
    tab: idSchema,
    turn: z.int().min(0),
    here: z.boolean(),
    field: z.string().max(200).nullable(),
  }),
  workspaceOf: bySlug,
  run: ({ db, caller: { id, name }, workspaceId }, { key, tab, turn, here, field }) =>
    announce(db, {
      topic: 'sighting',
      workspaceId,
      planKey: key,
      person: { id, name },
      tab,
      turn,
      here,
      field,
      leaseMs: PRESENCE_LEASE_MS,
    }),
})
