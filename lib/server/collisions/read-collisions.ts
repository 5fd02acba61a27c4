import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'
import { collisionsOf } from './find-collisions'

export const readCollisions = workspaceOperation({
  name: 'readCollisions',
  role: 'viewer',
  input: z.object({ planId: idSchema }),
  workspaceOf: byPlan,
  run: ({ db }, { planId }) => collisionsOf(db, planId),
})
