import type { IncomingMessage } from 'node:http'
import { refuse } from '@/lib/engine/refusal'
import { pinnedRequest } from '@/lib/server/outbound/pinned-request'
import { receiverAddresses } from '@/lib/server/webhooks/receiver-address'

const MOST_BYTES = 2_000_000

async function bodyOf(response: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size > MOST_BYTES) refuse('too_large', `The provider’s answer was over ${MOST_BYTES / 1_000_000} MB.`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString()
}

/** A `fetch` for the AI SDK that reaches only the addresses that a webhook may, and follows no redirect. */
export function guardedFetch(internalHosts: readonly string[]): typeof fetch {
  return async (input, init) => {
    const request = new Request(input, init)
    const url = new URL(request.url)
    const response = await pinnedRequest(url, await receiverAddresses(url, internalHosts), {
      method: request.method,
      headers: Object.fromEntries(request.headers),
      body: await request.text(),
      signal: init?.signal ?? undefined,
    })
    const text = await bodyOf(response)
    const { statusCode: status = 500 } = response
    if (status >= 300 && status < 400) {
      refuse('unavailable', 'The provider answered with a redirect, which is not followed. Set its final address.')
    }
    return new Response(text || null, { status, headers: { 'content-type': 'application/json' } })
  }
}
