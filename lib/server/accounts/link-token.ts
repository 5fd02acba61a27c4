import { createHash, randomBytes } from 'node:crypto'

/** Only the hash is stored, so a copy of the database holds no working link. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex')
}

/** In hex, so that a terminal or a chat does not take its last character for punctuation. */
export function newToken(): string {
  return randomBytes(24).toString('hex')
}
