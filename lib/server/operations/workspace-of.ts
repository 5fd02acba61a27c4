import type { Database } from '@/lib/server/database/client'

export async function bySlug(db: Database, input: { workspace: string }): Promise<string | null> {
  const workspace = await db.workspace.findUnique({ where: { slug: input.workspace }, select: { id: true } })
  return workspace?.id ?? null
}

export async function byPlan(db: Database, input: { planId: string }): Promise<string | null> {
  const plan = await db.plan.findUnique({ where: { id: input.planId }, select: { workspaceId: true } })
  return plan?.workspaceId ?? null
}

export async function byRepository(db: Database, input: { repositoryId: string }): Promise<string | null> {
  const repository = await db.repository.findUnique({
    where: { id: input.repositoryId },
    select: { workspaceId: true },
  })
  return repository?.workspaceId ?? null
}
