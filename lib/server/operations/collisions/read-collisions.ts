import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { collisionsOf } from '@/lib/server/collisions/find-collisions'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

export const readCollisions = workspaceOperation({
  name: 'readCollisions',
  role: 'viewer',
  input: z.object({ planId: idSchema }),
  workspaceOf: byPlan,
  run: ({ db }, { planId }) => collisionsOf(db, planId),
})
