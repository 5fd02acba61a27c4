import { isUtf8 } from 'node:buffer'
import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse, Refused } from '@/lib/engine/refusal'
import { artifactMarkdown } from '@/lib/formats/artifact-markdown'
import { taskManifest } from '@/lib/formats/manifest'
import { planDocument } from '@/lib/formats/plan-document'
import type { PlanFile } from '@/lib/formats/plan-file'
import { planFileName, PLANS_INDEX } from '@/lib/formats/plan-paths'
import { updatePlansIndex } from '@/lib/formats/plans-index'
import { ownFiles } from '@/lib/formats/publishing/compose'
import { listEntries, readFiles } from '@/lib/repo/publish/read-files'
import { notFound } from '@/lib/server/core/authorize'
import type { Database } from '@/lib/server/core/database/client'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'

/** The repository's own index with this plan's row, so that unpacking loses no other. None where that cannot be made. */
async function plansIndex(db: Database, repositoryId: string, plan: Plan): Promise<PlanFile[]> {
  const clone = await ensureClone(db, repositoryId, plan).catch((error: unknown) => {
    if (error instanceof Refused) return null
    throw error
  })
  if (!clone) return []
  const entries = await listEntries(clone.gitDir, clone.commit, PLANS_INDEX)
  const bytes = (await readFiles(clone.gitDir, entries, [PLANS_INDEX])).get(PLANS_INDEX)
  if (bytes === null || (bytes && !isUtf8(bytes))) return []
  const { content, warning } = updatePlansIndex(bytes?.toString() ?? '', planDocument(plan))
  return warning ? [] : [{ path: PLANS_INDEX, content }]
}

/** Every file of a plan, or only the one asked for. */
export const getPlanFiles = workspaceOperation({
  name: 'getPlanFiles',
  role: 'viewer',
  input: z.object({
    planId: idSchema,
    file: z
      .string()
      .nullish()
      .pipe(
        z.enum(['plan', 'manifest'], 'Ask for the file “plan” or “manifest”, or for none to get them all.').nullish(),
      ),
  }),
  workspaceOf: byPlan,
  async run({ db }, { planId, file }): Promise<{ key: string; files: PlanFile[] }> {
    const { plan, repositoryId } = (await loadPlan(db, planId)) ?? notFound()
    const { key } = plan
    if (!file)
      return { key, files: [...(plan.delivery ? await plansIndex(db, repositoryId, plan) : []), ...ownFiles(plan)] }
    if (!plan.delivery) refuse('conflict', 'The plan is written at the Plan step. Until then, download all its files.')
    const only =
      file === 'plan'
        ? { path: planFileName(plan), content: artifactMarkdown(plan, 'delivery') }
        : { path: `${key}-tasks.json`, content: `${JSON.stringify(taskManifest(plan), null, 2)}\n` }
    return { key, files: [only] }
  },
})
