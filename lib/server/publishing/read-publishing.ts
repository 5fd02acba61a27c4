import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { branchOf } from '@/lib/engine/publishing/publishing'
import { compose, isUnpublished } from '@/lib/formats/publishing/compose'
import { pathOf } from '@/lib/formats/publishing/tracked-file'
import { notFound } from '@/lib/server/core/authorize'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'
import { branchUrl } from '@/lib/server/hosts/address'
import { loadHost } from '@/lib/server/hosts/stored-host'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { loadTracking, sharedDigest } from './tracking'
import { effectOf, waitingEdits } from './waiting-edits'

/** Deciding on these brings up the next. */
const SHOWN_EDITS = 20

/** How a plan stands against its files in the repository. */
export const readPublishing = workspaceOperation({
  name: 'readPublishing',
  role: 'viewer',
  input: z.object({ planId: idSchema }),
  workspaceOf: byPlan,
  async run({ db }, { planId }) {
    const { plan, repositoryId } = (await loadPlan(db, planId)) ?? notFound()
    const { location } = await db.repository.findUniqueOrThrow({ where: { id: repositoryId } })
    const tracking = await loadTracking(db, planId)
    const { composed, dropped } = compose(plan, tracking.files)
    const edits = waitingEdits(composed)
    return {
      branchUrl: branchUrl(location, await loadHost(db, repositoryId), branchOf(plan)),
      unpublished: [...composed.filter(isUnpublished).map(({ path }) => path), ...dropped.map(pathOf)],
      indexesChanged: sharedDigest(plan) !== tracking.sharedDigest,
      conflictCount: edits.filter(({ state }) => state === 'conflict').length,
      editCount: edits.length,
      edits: edits.slice(0, SHOWN_EDITS).map((edit) => {
        const { id, file, title, state, source, ours, theirs } = edit
        const { commands, problem } = effectOf(plan, edit)
        const changesPlan = commands.length > 0
        return {
          id,
          path: file.path,
          title,
          isConflict: state === 'conflict',
          source,
          ours,
          theirs,
          changesPlan,
          problem,
        }
      }),
    }
  },
})
