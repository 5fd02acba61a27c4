import { once } from 'node:events'
import type { IncomingMessage, RequestOptions } from 'node:http'
import { text } from 'node:stream/consumers'
import { z } from 'zod'
import { refuse, type RefusalCode } from '@/lib/engine/refusal'
import type { BoardAddress } from './board-address'

/** Longer than any wait that the board grants. */
const TIMEOUT_MS = 60_000
const errorSchema = z.object({ error: z.object({ message: z.string() }) })
const CODES: Partial<Record<number, RefusalCode>> = { 404: 'not_found', 429: 'rate_limited' }

/** Calls a route of the REST API: a POST if there is a body. Throws `Refused`. */
export type BoardClient = <Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  body?: object,
) => Promise<z.output<Schema>>

/** It follows no redirect. Loading `fetch` would take longer than checking a plan. */
async function exchange(url: string, options: RequestOptions, body?: string): Promise<[number, string]> {
  const { request } = url.startsWith('https:') ? await import('node:https') : await import('node:http')
  const sent = request(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) })
  // An error after the answer has begun also ends the reading of it.
  const [response] = (await once(sent.on('error', () => undefined).end(body), 'response')) as [IncomingMessage]
  return [response.statusCode ?? 0, await text(response)]
}

function parsedAs<Schema extends z.ZodType>(schema: Schema, json: string): z.output<Schema> | undefined {
  try {
    return schema.parse(JSON.parse(json))
  } catch {
    return undefined
  }
}

/** With `agent: false`, it goes through no proxy that the environment names. */
export function boardClient({ origin, token }: BoardAddress, options: Pick<RequestOptions, 'agent'> = {}): BoardClient {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', 'user-agent': 'groundplan' }
  return async (path, schema, sent) => {
    const [status, body] = await exchange(
      `${origin}/api/v1${path}`,
      { ...options, headers, method: sent ? 'POST' : 'GET' },
      sent && JSON.stringify(sent),
    ).catch(() => refuse('unavailable', `${origin} did not answer. Check the address and the token, and try again.`))

    const answer = status < 300 ? parsedAs(schema, body) : undefined
    if (answer !== undefined) return answer
    const said = parsedAs(errorSchema, body)?.error.message
    const code = said === undefined || status >= 500 ? 'unavailable' : (CODES[status] ?? 'invalid')
    refuse(code, `${origin} answered ${status}. ${said ?? 'Check that this is the address of your Groundplan.'}`)
  }
}
