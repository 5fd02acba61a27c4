import { Refused } from '@/lib/engine/refusal'
import { pinnedRequest } from '@/lib/server/outbound/pinned-request'
import { receiverAddresses } from './receiver-address'

export interface Attempt {
  delivered: boolean
  /** Fit to show: it holds neither the URL's path nor anything that the receiver wrote. */
  outcome: string
}

export interface Post {
  url: URL
  headers: Record<string, string>
  body: string
  internalHosts: readonly string[]
  timeLimitMs: number
}

async function statusOf({ url, headers, body, internalHosts, timeLimitMs }: Post): Promise<number> {
  const response = await pinnedRequest(url, await receiverAddresses(url, internalHosts), {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json', 'user-agent': 'Groundplan' },
    body,
    signal: AbortSignal.timeout(timeLimitMs),
  })
  response.destroy()
  return response.statusCode ?? 0
}

export async function postToReceiver(post: Post): Promise<Attempt> {
  try {
    const status = await statusOf(post)
    const redirect = status >= 300 && status < 400 ? ', a redirect, which is not followed' : ''
    return { delivered: status >= 200 && status < 300, outcome: `Answered ${status}${redirect}.` }
  } catch (error) {
    if (error instanceof Refused) return { delivered: false, outcome: error.message }
    const { code = 'closed' } = error as NodeJS.ErrnoException
    return {
      delivered: false,
      outcome: code === 'ABORT_ERR' ? 'No answer in time.' : `The connection failed (${code}).`,
    }
  }
}
