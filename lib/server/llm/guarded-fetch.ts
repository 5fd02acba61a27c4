import { refuse } from '@/lib/engine/refusal'
import { receiverRoute } from '@/lib/server/core/outbound/receiver-address'
import { boundedText, routedFetch } from '@/lib/server/core/outbound/routed-fetch'

const MOST_MEGABYTES = 2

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
    const text = await boundedText(response, MOST_MEGABYTES)
    const { status } = response
    if (status >= 300 && status < 400) {
      refuse('unavailable', 'The provider answered with a redirect, which is not followed. Set its final address.')
    }
    return new Response(text || null, { status, headers: { 'content-type': 'application/json' } })
  }
}
