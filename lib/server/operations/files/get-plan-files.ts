import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { artifactMarkdown } from '@/lib/formats/artifact-markdown'
import { taskManifest } from '@/lib/formats/manifest'
import { planFiles, type PlanFile } from '@/lib/formats/plan-files'
import { planFileName } from '@/lib/formats/plan-paths'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'
import { loadPlan } from '@/lib/server/plans/load-plan'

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
    const { plan } = (await loadPlan(db, planId)) ?? notFound()
    const { key } = plan
    if (!file) return { key, files: planFiles(plan) }
    if (!plan.delivery) refuse('conflict', 'The plan is written in Deliver. Until then, download all its files.')
    const only =
      file === 'plan'
        ? { path: planFileName(plan), content: artifactMarkdown(plan, 'delivery') }
        : { path: `${key}-tasks.json`, content: `${JSON.stringify(taskManifest(plan), null, 2)}\n` }
    return { key, files: [only] }
  },
})
