import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'

export const pagingFields = {
  limit: z.int().min(1).max(200).default(50),
  cursor: z.string().max(500).optional().describe('The nextCursor of the page before.'),
}
type Paging = z.output<z.ZodObject<typeof pagingFields>>

export interface Page<Item> {
  items: Item[]
  nextCursor: string | null
}

const MARK = 'after:'

/** The sort key of the last item that the caller has seen. */
export function keyIn(cursor: string | undefined, form = /^[\w .:-]+$/): string | undefined {
  if (cursor === undefined) return undefined
  const text = Buffer.from(cursor, 'base64url').toString()
  const key = text.slice(MARK.length)
  if (text.startsWith(MARK) && form.test(key)) return key
  refuse('invalid', 'That is not a cursor of this list. Pass a nextCursor as it was given.', { field: 'cursor' })
}

/** `items` start after the cursor, and run at least one past the limit if there are more. */
export function pageFrom<Item>(items: Item[], keyOf: (item: Item) => string, limit: number): Page<Item> {
  const last = items.length > limit ? items[limit - 1] : undefined
  return {
    items: items.slice(0, limit),
    nextCursor: last === undefined ? null : Buffer.from(MARK + keyOf(last)).toString('base64url'),
  }
}

/** A page of a list that is at hand whole, in the order of its keys. */
export function pageOf<Item>(all: Item[], keyOf: (item: Item) => string, { cursor, limit }: Paging): Page<Item> {
  const after = keyIn(cursor) ?? ''
  const rest = all.filter((item) => keyOf(item) > after).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))
  return pageFrom(rest, keyOf, limit)
}
