import { createHash, timingSafeEqual } from 'node:crypto'

/** Hashing first makes the lengths equal, so the time taken tells nothing at all. */
export function isSameSecret(one: string, other: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  return timingSafeEqual(digest(one), digest(other))
}
