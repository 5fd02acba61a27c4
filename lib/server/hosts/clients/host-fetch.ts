import { readFile } from 'node:fs/promises'
import { Refused } from '@/lib/engine/refusal'
import { environment } from '@/lib/server/core/environment'
import { receiverRoute } from '@/lib/server/core/outbound/receiver-address'
import { pauseUntil, retryAfter } from '@/lib/server/core/outbound/retry-after'
import { boundedText, routedFetch } from '@/lib/server/core/outbound/routed-fetch'
import { shortened, withStop } from '@/lib/text/wording'
import { HostError } from './host-error'

export const TIME_LIMIT_MS = 20_000
const MOST_MEGABYTES = 30
/** What GitHub asks for when a limit names no end. */
const UNSTATED_PAUSE_MS = 60_000

function rateLimitEnd({ status, headers }: Response, said: string): Date | null {
  const isSpent = (headers.get('x-ratelimit-remaining') ?? headers.get('ratelimit-remaining')) === '0'
  if (status !== 429 && !(status === 403 && (isSpent || /rate limit/i.test(said)))) return null
  const reset = isSpent ? Number(headers.get('x-ratelimit-reset') ?? headers.get('ratelimit-reset')) : 0
  return retryAfter(headers) ?? pauseUntil(reset * 1000) ?? new Date(Date.now() + UNSTATED_PAUSE_MS)
}

/** The reasons in an error's JSON, wherever each host puts them. */
function reasonIn(text: string): string {
  const reasons = [...text.matchAll(/"(?:message|error_description)":\s*\[?\s*"((?:[^"\\]|\\.)*)"/g)]
  return shortened(reasons.map(([, reason = '']) => withStop(reason.replace(/\\(.)/g, '$1'))).join(' '), 300)
}

function errorOf(host: string, response: Response, text: string): HostError {
  const { status } = response
  const said = reasonIn(text)
  const notBefore = rateLimitEnd(response, said)
  if (notBefore)
    return new HostError('rate-limit', `${host} has had too many requests from this token for now.`, notBefore)
  if (status === 401)
    return new HostError('token', `${host} no longer takes the token. It is wrong, revoked or expired: give a new one.`)
  if (status >= 500) return new HostError('unreachable', `${host} answered with an error of its own (${status}).`)
  if (status < 400)
    return new HostError('unreachable', `${host} says that the repository has moved. Give its new address.`)
  if (status === 404 || status === 410) return new HostError('missing', `${host} did not find what was asked for.`)
  const message = `${host} refused${said ? `: ${said}` : ` (${status}).`}`
  return new HostError(status === 403 ? 'permission' : 'rejected', message)
}

/**
 * A `fetch` for the hosts' libraries. It reaches only what the operator allows, follows no redirect, and turns every
 * failure into a `HostError`, so that no library retries a post by itself.
 */
export function hostFetch(host: string, beforeEach: () => Promise<void>): typeof fetch {
  async function send(request: Request): Promise<[Response, string]> {
    const { internalHosts, gitCaFile } = environment()
    const url = new URL(request.url)
    const init = {
      method: request.method,
      headers: { ...Object.fromEntries(request.headers), 'user-agent': 'Groundplan' },
      body: (await request.text()) || undefined,
      signal: AbortSignal.timeout(TIME_LIMIT_MS),
    }
    const authority = gitCaFile === undefined ? undefined : await readFile(gitCaFile, 'utf8')
    const response = await routedFetch(await receiverRoute(url, internalHosts), url, init, authority)
    return [response, await boundedText(response, MOST_MEGABYTES)]
  }

  return async (input, init) => {
    await beforeEach()
    const [response, text] = await send(new Request(input, init)).catch((error: unknown) => {
      if (error instanceof Refused) throw new HostError('unreachable', error.message)
      const code = (error as { cause?: { code?: unknown } }).cause?.code
      // The system's codes tell an operator what to look at, and the library's own do not.
      const detail = typeof code === 'string' && !code.startsWith('UND_') ? ` (${code})` : ''
      throw new HostError('unreachable', `${host} could not be reached${detail}.`)
    })
    if (!response.ok) throw errorOf(host, response, text)
    if (!response.headers.get('content-type')?.includes('json'))
      throw new HostError('unreachable', `That address answered with a page, not as ${host}’s API. Check it.`)
    const { status, headers, url } = response
    return Object.defineProperty(new Response(text, { status, headers }), 'url', { value: url })
  }
}
