import { Refused } from '@/lib/engine/refusal'
import { receiverRoute } from '@/lib/server/core/outbound/receiver-address'
import { retryAfter } from '@/lib/server/core/outbound/retry-after'
import { routedFetch } from '@/lib/server/core/outbound/routed-fetch'

export interface Attempt {
  delivered: boolean
  /** Fit to show: it holds neither the URL's path nor anything that the receiver wrote. */
  outcome: string
  /** The receiver wants nothing more. */
  isGone?: true
  /** The receiver wants nothing before then. */
  notBefore?: Date
}

export interface Post {
  url: URL
  headers: Record<string, string>
  body: string
  internalHosts: readonly string[]
  timeLimitMs: number
}

function attemptOf({ ok, status, headers }: Response): Attempt {
  if (ok) return { delivered: true, outcome: `Answered ${status}.` }
  if (status === 410) return { delivered: false, outcome: 'Answered 410: it wants nothing more.', isGone: true }
  const redirect = status >= 300 && status < 400 ? ', a redirect, which is not followed' : ''
  const notBefore = retryAfter(headers)
  return { delivered: false, outcome: `Answered ${status}${redirect}.`, ...(notBefore && { notBefore }) }
}

export async function postToReceiver({ url, headers, body, internalHosts, timeLimitMs }: Post): Promise<Attempt> {
  const signal = AbortSignal.timeout(timeLimitMs)
  let through = ''
  try {
    const route = await receiverRoute(url, internalHosts)
    if ('proxy' in route) through = ' through the proxy'
    const response = await routedFetch(route, url, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json', 'user-agent': 'Groundplan' },
      body,
      signal,
    })
    await response.body?.cancel().catch(() => undefined)
    return attemptOf(response)
  } catch (error) {
    if (error instanceof Refused) return { delivered: false, outcome: error.message }
    const code = (error as { cause?: { code?: unknown } }).cause?.code
    const failure = `The connection${through} failed${typeof code === 'string' ? ` (${code})` : ''}.`
    return { delivered: false, outcome: signal.aborted ? 'No answer in time.' : failure }
  }
}
