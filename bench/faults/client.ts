import { setTimeout as delay } from 'node:timers/promises'
import { signedInAt } from '@/bench/cluster/plan-page'
import { FailedAnswer } from '@/bench/cluster/server-action'
import type { Fetcher } from '@/lib/client/live/hold-stream'
import { Refused } from '@/lib/engine/refusal'

const RETRY_MS = 200
const GIVE_UP_MS = 300_000
const ANSWER_MS = 60_000

export interface Retries {
  /** Answers that blamed the product itself. A server action gives that as the refusal `internal`. */
  retried500s: number
  /** No answer, or one that said to come back. */
  otherRetries: number
}

export interface Servers {
  urls: string[]
  retries: Retries
}

/** Sends a request until it gets a definite answer, taking the web servers in turn as a proxy would. */
export async function untilAnswered<T>({ urls, retries }: Servers, send: (url: string) => Promise<T>): Promise<T> {
  const [began, first] = [Date.now(), Math.floor(Math.random() * urls.length)]
  for (let attempt = first; ; attempt++) {
    try {
      return await send(urls[attempt % urls.length] ?? '')
    } catch (error) {
      const isDefinite = error instanceof Refused && !['unavailable', 'internal'].includes(error.refusal.code)
      if (isDefinite || Date.now() - began > GIVE_UP_MS) throw error
      const is500 =
        error instanceof Refused
          ? error.refusal.code === 'internal'
          : error instanceof FailedAnswer && error.status === 500
      retries[is500 ? 'retried500s' : 'otherRetries']++
      await delay(RETRY_MS)
    }
  }
}

export function browserAt(url: string, cookie: string): Fetcher {
  return (path, init) => signedInAt(url, cookie)(path, { ...init, signal: AbortSignal.timeout(ANSWER_MS) })
}

export interface RestRequest {
  method: 'GET' | 'POST' | 'PATCH'
  path: string
  body?: object
  idempotencyKey: string
}

export async function callRest(url: string, token: string, request: RestRequest): Promise<unknown> {
  const response = await fetch(`${url}/api/v1${request.path}`, {
    method: request.method,
    headers: {
      Authorization: `Bearer ${token}`,
      'Content-Type': 'application/json',
      'Idempotency-Key': request.idempotencyKey,
    },
    body: request.body && JSON.stringify(request.body),
    signal: AbortSignal.timeout(ANSWER_MS),
  })
  if (response.status >= 500 || response.status === 429) throw new FailedAnswer(request.path, response.status)
  const answer = (await response.json()) as { error: Refused['refusal'] }
  if (!response.ok) throw new Refused(answer.error)
  return answer
}
