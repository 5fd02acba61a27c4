import { createHash } from 'node:crypto'
import type { Plan } from '@/lib/engine/plan/plan'
import { passagesOf } from '@/lib/engine/search/passages'
import { writtenWords } from '@/lib/text/search-words'
import type { Transaction } from '@/lib/server/core/database/client'
import { storableJson } from '@/lib/server/core/database/storable'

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

const digestOf = (json: string): string => createHash('sha256').update(json).digest('base64url').slice(0, 16)

/** Splits and writes only the passages that differ from those of `before`, which for an edit is one. Without it, all are split anew. */
export async function storePassages(tx: Transaction, plan: Plan, before?: Plan): Promise<void> {
  const wanted = new Map(passagesOf(plan).map((passage) => [storableJson(passage), passage]))
  const stored = new Set((before ? passagesOf(before) : []).map(storableJson))
  const added = [...wanted]
    .filter(([json]) => !stored.has(json))
    .map(([json, passage]) => ({ digest: digestOf(json), ...passage, words: distinctWords(passage.text) }))
  if (added.length === 0 && stored.size === wanted.size) return
  await tx.$executeRaw`
    WITH gone AS (DELETE FROM "Passage" WHERE "planId" = ${plan.id} AND digest <> ALL(${[...wanted.keys()].map(digestOf)}))
    INSERT INTO "Passage" ("planId", digest, place, label, text, words)
    SELECT ${plan.id}, digest, place, label, text, array_to_tsvector(words)
    FROM jsonb_to_recordset(${storableJson(added)}::jsonb)
      AS added(digest text, place text, label text, text text, words text[])
    ON CONFLICT ("planId", digest) DO UPDATE SET words = EXCLUDED.words`
}
