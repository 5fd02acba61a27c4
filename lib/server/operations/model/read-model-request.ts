import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { PURPOSES } from '@/lib/engine/model/request'
import { maskQuotations } from '@/lib/engine/upgrade/mask-quotations'
import { requestFromRow } from '@/lib/server/model/change-requests'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

/** The latest for this purpose. An earlier answer returns if the latest is cancelled. */
export const readModelRequest = workspaceOperation({
  name: 'readModelRequest',
  role: 'viewer',
  input: z.object({ planId: idSchema, purpose: z.enum(PURPOSES) }),
  workspaceOf: byPlan,
  async run({ db }, where) {
    const row = await db.modelRequest.findFirst({ where, orderBy: { createdAt: 'desc' }, omit: { basis: true } })
    return { request: row && maskQuotations(requestFromRow(row)) }
  },
})
