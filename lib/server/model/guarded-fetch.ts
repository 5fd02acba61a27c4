import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import { refuse } from '@/lib/engine/refusal'
import { pinnedTo } from '@/lib/server/webhooks/post-to-receiver'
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
    const body = await request.text()
    const options = {
      method: request.method,
      headers: Object.fromEntries(request.headers),
      agent: false,
      lookup: pinnedTo(await receiverAddresses(url, internalHosts)),
      signal: init?.signal ?? undefined,
    }
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const sent = (url.protocol === 'https:' ? https : http).request(url, options, resolve)
      sent.on('error', reject).on('close', () => reject(new Error('Closed without an answer')))
      sent.end(body)
    })
    const text = await bodyOf(response)
    const { statusCode: status = 500 } = response
    if (status >= 300 && status < 400) {
      refuse('unavailable', 'The provider answered with a redirect, which is not followed. Set its final address.')
    }
    return new Response(text || null, { status, headers: { 'content-type': 'application/json' } })
  }
}
