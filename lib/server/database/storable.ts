import type { Prisma } from './generated/client'

/** A copy as JSON that Postgres accepts: it refuses NUL and half of a surrogate pair, which pasted text can hold. */
export function storable(value: unknown): Prisma.InputJsonValue {
  const json = JSON.stringify(value, (_key, item: unknown) =>
    typeof item === 'string' ? item.toWellFormed().replaceAll('\0', '\uFFFD') : item,
  )
  return JSON.parse(json) as Prisma.InputJsonValue
}
