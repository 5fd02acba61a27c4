import http from 'node:http'
import https from 'node:https'
import { isIP, type LookupFunction } from 'node:net'
import { Refused } from '@/lib/engine/refusal'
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

/** Answers with the addresses that were checked, so that a second look-up cannot lead elsewhere. */
export function pinnedTo(addresses: [string, ...string[]]): LookupFunction {
  return (_host, { all }, answer) => {
    const found = addresses.map((address) => ({ address, family: isIP(address) }))
    answer(null, all ? found : addresses[0], isIP(addresses[0]))
  }
}

async function statusOf({ url, headers, body, internalHosts, timeLimitMs }: Post): Promise<number> {
  const lookup = pinnedTo(await receiverAddresses(url, internalHosts))
  const options = {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json', 'user-agent': 'Groundplan' },
    agent: false,
    lookup,
    signal: AbortSignal.timeout(timeLimitMs),
  }
  return new Promise((resolve, reject) => {
    const request = (url.protocol === 'https:' ? https : http).request(url, options, (response) => {
      resolve(response.statusCode ?? 0)
      response.destroy()
    })
    request.on('error', reject).on('close', () => reject(new Error('Closed without an answer')))
    request.end(body)
  })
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
