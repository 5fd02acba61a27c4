import type { Database } from '@/lib/server/database/client'

export async function bySlug(db: Database, input: { workspace: string }): Promise<string | null> {
  const [workspace] = await db.$queryRaw<{ id: string }[]>`SELECT id FROM "Workspace" WHERE slug = ${input.workspace}`
  return workspace?.id ?? null
}

export async function byPlan(db: Database, input: { planId: string }): Promise<string | null> {
  const [plan] = await db.$queryRaw<
    { workspaceId: string }[]
  >`SELECT "workspaceId" FROM "Plan" WHERE id = ${input.planId}`
  return plan?.workspaceId ?? null
}

export async function byRepository(db: Database, input: { repositoryId: string }): Promise<string | null> {
  const repository = await db.repository.findUnique({
    where: { id: input.repositoryId },
    select: { workspaceId: true },
  })
  return repository?.workspaceId ?? null
}
