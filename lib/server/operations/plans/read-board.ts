import { z } from 'zod'
import { idSchema, LIMITS, typedText } from '@/lib/engine/limits'
import { PHASES } from '@/lib/engine/plan/plan'
import type { PlanSummary } from '@/lib/engine/plan/summary'
import { withFirstCollision } from '@/lib/server/collisions/find-collisions'
import type { Prisma } from '@/lib/server/database/generated/client'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const readBoard = workspaceOperation({
  name: 'readBoard',
  role: 'viewer',
  input: z.object({
    workspace: z.string(),
    search: typedText('A search', LIMITS.titleCharacters).default(''),
    repositoryId: idSchema.optional(),
    show: z.enum(['open', 'mine', 'ended']).default('open'),
    perColumn: z.int().min(1).max(10_000).default(50),
  }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId }, { search, repositoryId, show, perColumn }) {
    // Prisma hands `contains` to LIKE as it is.
    const words = search
      .replace(/[\\%_]/g, '\\$&')
      .split(/\s+/)
      .filter(Boolean)
    const where: Prisma.PlanWhereInput = {
      workspaceId,
      repositoryId,
      status: show === 'ended' ? { not: 'open' } : 'open',
      summary: show === 'mine' ? { path: ['people'], array_contains: [{ id: caller.id }] } : undefined,
      AND: words.map((word) => ({
        OR: [{ title: { contains: word, mode: 'insensitive' } }, { key: { contains: word } }],
      })),
    }
    const counts = await db.plan.groupBy({ by: ['phase'], where, _count: true })
    const columns = await Promise.all(
      PHASES.map(async (phase) => {
        const rows = await db.plan.findMany({
          where: { ...where, phase },
          orderBy: { updatedAt: 'desc' },
          take: perColumn,
          select: {
            key: true,
            title: true,
            status: true,
            summary: true,
            updatedAt: true,
            repository: { select: { name: true } },
          },
        })
        const plans = rows.map(({ summary, updatedAt, repository, ...row }) => ({
          ...row,
          ...(summary as unknown as PlanSummary),
          repository: repository.name,
          updatedAt: updatedAt.toISOString(),
        }))
        return {
          phase,
          total: counts.find((count) => count.phase === phase)?._count ?? 0,
          plans: await withFirstCollision(db, workspaceId, plans),
        }
      }),
    )
    const anyPlan = await db.plan.findFirst({ where: { workspaceId }, select: { id: true } })
    return { columns, hasPlans: anyPlan !== null }
  },
})
