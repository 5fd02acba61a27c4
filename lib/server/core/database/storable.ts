import type { Prisma } from './generated/client'

/** How JSON writes NUL and half of a surrogate pair. A look-alike after an escaped backslash only costs the slow way. */
const MAY_BE_REFUSED = /\\u(0000|d[89a-f])/

/** JSON that Postgres accepts: it refuses NUL and half of a surrogate pair, which pasted text can hold. */
export function storableJson(value: unknown): string {
  const json = JSON.stringify(value)
  if (!MAY_BE_REFUSED.test(json)) return json
  return JSON.stringify(value, (_key, item: unknown) =>
    typeof item === 'string' ? item.toWellFormed().replaceAll('\0', '\uFFFD') : item,
  )
}

/** A copy of a value, as `storableJson` writes it. */
export function storable(value: unknown): Prisma.InputJsonValue {
  return JSON.parse(storableJson(value)) as Prisma.InputJsonValue
}
