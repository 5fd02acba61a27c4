import { refuse } from '@/lib/engine/refusal'
import { formatCount } from '@/lib/text/wording'
import { BODY_BYTES } from './with-token'

const NUMBERS = new Set(['limit', 'wait', 'after'])
const DEEPEST = 50

export function queryOf(url: URL): Record<string, unknown> {
  return Object.fromEntries(
    [...url.searchParams].map(([name, text]) => [name, NUMBERS.has(name) && /^\d+$/.test(text) ? Number(text) : text]),
  )
}

/** Counts as it reads, since a body need not declare its length. */
async function bytesOf({ body }: Request): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  const reader = body?.getReader()
  let size = 0
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    size += read.value.length
    if (size > BODY_BYTES)
      refuse('too_large', `A body can be at most ${formatCount(BODY_BYTES)} bytes. Send less at once.`)
    chunks.push(read.value)
  }
  return Buffer.concat(chunks)
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  return depth === 0 || Object.values(value).some((each) => isDeeperThan(each, depth - 1))
}

/** An empty body counts as an empty object. */
export async function bodyOf(request: Request): Promise<object> {
  const bytes = await bytesOf(request)
  let body: unknown
  try {
    body = bytes.length === 0 ? {} : JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  } catch {
    refuse('invalid', 'The body is not valid JSON in UTF-8.')
  }
  if (typeof body !== 'object' || body === null || Array.isArray(body))
    refuse('invalid', 'The body must be a JSON object.')
  if (isDeeperThan(body, DEEPEST)) refuse('too_large', `A body can be nested at most ${DEEPEST} deep.`)
  return body
}
