import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'

export const BRAVE_KEY = 'key-for-tests'

export interface Page {
  url: string
  title: string
  text: string
}

const PAGES: Page[] = [
  { url: 'https://docs.example.test/payments', title: 'Accept a payment', text: 'Create a session, then redirect.' },
  { url: 'https://docs.example.test/webhooks', title: 'Receive events', text: 'Check each signature.' },
]

/** A local server that answers as both SearXNG (GET /search) and Brave (GET /res/v1/web/search) document. */
export async function startSearchServer(port = 0) {
  const state = {
    pages: PAGES,
    /** SearXNG answers 403 unless `json` is among its formats. */
    formats: ['html', 'json'],
    unresponsiveEngines: [] as [string, string][],
    /** Replaces the answer. One that does nothing leaves the request hanging. */
    instead: null as ((response: ServerResponse) => void) | null,
    requests: [] as { url: URL; headers: IncomingMessage['headers']; closed: boolean }[],
  }

  const server = createServer((request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1')
    const seen = { url, headers: request.headers, closed: false }
    state.requests.push(seen)
    response.on('close', () => (seen.closed = true))
    if (state.instead) return state.instead(response)

    const json = (status: number, body: unknown) =>
      response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body))
    const query = url.searchParams.get('q')
    if (url.pathname === '/res/v1/web/search') {
      if (request.headers['x-subscription-token'] !== BRAVE_KEY) {
        return json(422, { type: 'ErrorResponse', error: { status: 422, code: 'SUBSCRIPTION_TOKEN_INVALID' } })
      }
      if (query.length > 400 || query.split(/\s+/).length > 50) {
        return json(422, { type: 'ErrorResponse', error: { status: 422, code: 'VALIDATION' } })
      }
      const results = state.pages.map(({ text, ...page }) => ({ ...page, description: text }))
      const web = results.length > 0 ? { type: 'search', results } : undefined
      const asksForQuery = url.searchParams.get('result_filter')?.split(',').includes('query') ?? true
      return json(200, { type: 'search', query: asksForQuery ? { original: query } : undefined, web })
    }
    if (!url.pathname.endsWith('/search')) return response.writeHead(404).end()
    if (!state.formats.includes(url.searchParams.get('format') ?? 'html')) return response.writeHead(403).end()
    const results = state.pages.map(({ text, ...page }) => ({ ...page, content: text, engine: 'example' }))
    json(200, { query, results, unresponsive_engines: state.unresponsiveEngines })
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')

  return Object.assign(state, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.closeAllConnections()
      await new Promise((done) => server.close(done))
    },
  })
}

export type SearchServer = Awaited<ReturnType<typeof startSearchServer>>
