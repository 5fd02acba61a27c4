import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'

/** Codex cuts a tool's answer at about 12,000 characters. This leaves room for the note on what was left out. */
export const MOST_BYTES = 10_000

export const partFields = {
  part: z.string().max(200).optional().describe('A part that an answer had no room for, as its leftOut names it.'),
  offset: z.int().min(0).optional().describe('The nextOffset of the page of that part before.'),
}

export function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value))
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}

interface Field {
  holder: object
  name: string
  path: string
  bytes: number
}

/** The texts and lists in a value. The only item of a page is looked into, since a page cannot be made shorter. */
function fieldsIn(holder: object, prefix: string): Field[] {
  return Object.entries(holder).flatMap(([name, value]: [string, unknown]): Field[] => {
    const path = prefix + name
    if (value === undefined || (path === 'next' && bytesOf(value) < MOST_BYTES / 2)) return []
    const isOpened = isObject(value) && (!Array.isArray(value) || path === 'items')
    return isOpened ? fieldsIn(value, `${path}.`) : [{ holder, name, path, bytes: bytesOf(value) }]
  })
}

/**
 * A copy without its largest fields, until it fits. A field goes whole, never cut short: an agent that sent a cut
 * text or list back in an edit would delete the rest.
 */
export function withoutLargest(whole: object, prefix = ''): { value: object; parts: string[] } {
  let excess = bytesOf(whole) - MOST_BYTES
  if (excess <= 0) return { value: whole, parts: [] }
  const value = structuredClone(whole)
  const parts: string[] = []
  for (const { holder, name, path, bytes } of fieldsIn(value, prefix).sort((a, b) => b.bytes - a.bytes)) {
    if (excess <= 0) break
    Reflect.deleteProperty(holder, name)
    parts.push(path)
    excess -= bytes
  }
  return { value, parts }
}

/** How many items fit from the start of a list. Never none, so that paging always moves on. */
export function fittingCount(items: unknown[]): number {
  let room = MOST_BYTES - 200
  const over = items.findIndex((item) => (room -= bytesOf(item) + 1) < 0)
  return over === -1 ? items.length : Math.max(1, over)
}

function textPage(text: string, offset: number): { text: string; nextOffset: number | null } {
  let page = text.slice(offset, offset + MOST_BYTES)
  while (bytesOf(page) > MOST_BYTES) page = page.slice(0, Math.floor(page.length * 0.9))
  if (offset + page.length >= text.length) return { text: page, nextOffset: null }
  page = page.replace(/[\uD800-\uDBFF]$/, '')
  return { text: page, nextOffset: offset + page.length }
}

/** One page of a part of an answer, and the parts of that which are too long in their turn. */
export function pageOfPart(answer: object, part: string, offset = 0): { value: object; parts: string[] } {
  const found = part.split('.').reduce<unknown>((holder, name) => {
    if (isObject(holder) && Object.hasOwn(holder, name)) return Reflect.get(holder, name)
    return refuse('invalid', `The answer has no part ${part}. Read it without part, and take one from leftOut.`, {
      field: 'part',
    })
  }, answer)
  if (typeof found === 'string') return { value: { part, ...textPage(found, offset) }, parts: [] }
  if (!Array.isArray(found)) {
    const { value, parts } = isObject(found) ? withoutLargest(found, `${part}.`) : { value: found, parts: [] }
    return { value: { part, value }, parts }
  }
  const rest: unknown[] = found.slice(offset)
  const [first, ...others] = rest.slice(0, fittingCount(rest))
  const end = offset + 1 + others.length
  const fitted = isObject(first) ? withoutLargest(first, `${part}.${offset}.`) : { value: first, parts: [] }
  const items = rest.length === 0 ? [] : [fitted.value, ...others]
  return { value: { part, items, nextOffset: end < found.length ? end : null }, parts: fitted.parts }
}
