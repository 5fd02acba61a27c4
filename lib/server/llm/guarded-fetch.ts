import { refuse } from '@/lib/engine/refusal'
import { receiverRoute } from '@/lib/server/core/outbound/receiver-address'
import { routedFetch } from '@/lib/server/core/outbound/routed-fetch'

const MOST_BYTES = 2_000_000

async function bodyOf(response: Response): Promise<string> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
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
    const response = await routedFetch(await receiverRoute(url, internalHosts), url, {
      method: request.method,
      headers: Object.fromEntries(request.headers),
      body: await request.text(),
      signal: init?.signal ?? undefined,
    })
    const text = await bodyOf(response)
    const { status } = response
    if (status >= 300 && status < 400) {
      refuse('unavailable', 'The provider answered with a redirect, which is not followed. Set its final address.')
    }
    return new Response(text || null, { status, headers: { 'content-type': 'application/json' } })
  }
}
