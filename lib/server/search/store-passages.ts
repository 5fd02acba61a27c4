import { createHash } from 'node:crypto'
import type { Plan } from '@/lib/engine/plan/plan'
import { passagesOf } from '@/lib/engine/search/passages'
import { writtenWords } from '@/lib/engine/search/words'
import type { Transaction } from '@/lib/server/database/client'
import { storable } from '@/lib/server/database/storable'

/** Postgres refuses a vector above 1 MB, which only a unit with very many long paths could reach. */
const MOST_BYTES = 900_000

function distinctWords(text: string): string[] {
  const words = new Set<string>()
  let bytes = 0
  for (const { word } of writtenWords(text)) {
    if (words.has(word)) continue
    bytes += Buffer.byteLength(word) + 4
    if (bytes > MOST_BYTES) break
    words.add(word)
  }
  return [...words]
}

/**
 * Splits and writes only the passages that differ, which for an edit is one. It compares with the table, not with the
 * plan before the command, because an older plan may have none stored yet.
 */
export async function storePassages(tx: Transaction, plan: Plan): Promise<void> {
  const wanted = new Map(
    passagesOf(plan).map((passage) => [
      createHash('sha256').update(JSON.stringify(passage)).digest('base64url').slice(0, 16),
      passage,
    ]),
  )
  const stored = await tx.$queryRaw<{ digest: string }[]>`SELECT digest FROM "Passage" WHERE "planId" = ${plan.id}`
  const gone = stored.map(({ digest }) => digest).filter((digest) => !wanted.has(digest))
  for (const { digest } of stored) wanted.delete(digest)
  if (gone.length === 0 && wanted.size === 0) return
  const added = [...wanted].map(([digest, passage]) => ({ digest, ...passage, words: distinctWords(passage.text) }))
  await tx.$executeRaw`
    WITH gone AS (DELETE FROM "Passage" WHERE "planId" = ${plan.id} AND digest = ANY(${gone}))
    INSERT INTO "Passage" ("planId", digest, place, label, text, words)
    SELECT ${plan.id}, digest, place, label, text, array_to_tsvector(words)
    FROM jsonb_to_recordset(${JSON.stringify(storable(added))}::jsonb)
      AS added(digest text, place text, label text, text text, words text[])`
}
