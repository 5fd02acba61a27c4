import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { likelyPlans } from '@/lib/formats/import/plan-locations'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { pathsAt } from '@/lib/server/repositories/paths-at'

/** The files of a repository that lie where a tool keeps its plans, without those that the board published. */
export const findPlans = workspaceOperation({
  name: 'findPlans',
  role: 'viewer',
  input: z.object({ repositoryId: idSchema }),
  workspaceOf: byRepository,
  async run({ db }, { repositoryId }) {
    const { headCommit } = await db.repository.findUniqueOrThrow({
      where: { id: repositoryId },
      select: { headCommit: true },
    })
    const found = headCommit === null ? [] : likelyPlans(await pathsAt(db, repositoryId, headCommit))
    if (found.length === 0) return []
    const [published, imports, plans] = await Promise.all([
      db.publishedFile.groupBy({
        by: ['path'],
        where: { plan: { repositoryId }, path: { startsWith: 'docs/plans/' } },
      }),
      db.planImport.findMany({
        where: { repositoryId, text: null, planId: { not: null } },
        select: { name: true, planId: true },
      }),
      db.plan.findMany({ where: { repositoryId }, select: { id: true, key: true } }),
    ])
    const own = new Set(published.map(({ path }) => path))
    const keys = new Map<string | null, string>(plans.map(({ id, key }) => [id, key]))
    const imported = new Map(
      imports.filter(({ planId }) => keys.has(planId)).map(({ name, planId }) => [name, keys.get(planId)]),
    )
    return found
      .filter(({ path }) => !own.has(path))
      .map((file) => ({ ...file, planKey: imported.get(file.path) ?? null }))
  },
})
