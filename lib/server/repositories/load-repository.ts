import type { Database, Transaction } from '@/lib/server/core/database/client'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { notFound } from '@/lib/server/core/authorize'

export async function loadRepository(db: Database, id: string): Promise<Repository> {
  return (await db.repository.findUnique({ where: { id } })) ?? notFound()
}

/** Null when the repository has been removed. */
export async function lockRepository(tx: Transaction, id: string): Promise<Repository | null> {
  await tx.$executeRaw`SELECT 1 FROM "Repository" WHERE id = ${id} FOR NO KEY UPDATE`
  return tx.repository.findUnique({ where: { id } })
}
