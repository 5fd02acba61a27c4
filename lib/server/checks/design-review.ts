import { z } from 'zod'
import type { DesignReview } from '@/lib/engine/gates/review'
import { idSchema } from '@/lib/engine/limits'
import { enqueue } from '@/lib/server/core/jobs'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'

const input = z.object({ planId: idSchema })

/** It changes no plan, so a viewer may do it too. */
export const startDesignReview = workspaceOperation({
  name: 'startDesignReview',
  role: 'viewer',
  input,
  workspaceOf: byPlan,
  run: ({ transaction }, { planId }) => transaction((tx) => enqueue(tx, { name: 'review-design', planId })),
})

/** The latest review of a plan's design. `hash` is that of the subject which it read. */
export const readDesignReview = workspaceOperation({
  name: 'readDesignReview',
  role: 'viewer',
  input,
  workspaceOf: byPlan,
  async run({ db }, { planId }) {
    const row = await db.designReview.findUnique({ where: { planId } })
    const review = row?.failure === null ? (row.review as unknown as DesignReview) : null
    return { hash: row?.hash ?? null, failure: row?.failure ?? null, review }
  },
})
