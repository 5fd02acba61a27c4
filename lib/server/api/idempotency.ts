import { randomUUID } from 'node:crypto'
import { refuse } from '@/lib/engine/refusal'
import { hashToken } from '@/lib/server/accounts/link-token'
import type { Database } from '@/lib/server/core/database/client'

export const KEY_PATTERN = /^[ -~]{1,255}$/

/**
 * The key that a write's operation gets. The operation stores it in the write's own transaction, so a repeat changes
 * nothing, even after a crash. All that is kept here is which request the client's key stands for.
 */
export async function idempotencyKeyFor(
  db: Database,
  tokenId: string,
  key: string | null,
  request: unknown,
): Promise<string> {
  if (key === null) return randomUUID()
  if (!KEY_PATTERN.test(key)) refuse('invalid', 'An Idempotency-Key is 1 to 255 ASCII characters, such as a UUID.')
  const fingerprint = hashToken(JSON.stringify(request))
  await db.idempotencyKey.createMany({ data: { tokenId, key, fingerprint }, skipDuplicates: true })
  const known = await db.idempotencyKey.findFirst({ where: { tokenId, key, fingerprint } })
  return known?.commandKey ?? refuse('conflict', 'This Idempotency-Key was used for another request. Send a new key.')
}
