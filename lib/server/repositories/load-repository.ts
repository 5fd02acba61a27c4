import type { Database } from '@/lib/server/database/client'
import type { Repository } from '@/lib/server/database/generated/client'
import { notFound } from '@/lib/server/operations/authorize'

export async function loadRepository(db: Database, id: string): Promise<Repository> {
  return (await db.repository.findUnique({ where: { id } })) ?? notFound()
}
