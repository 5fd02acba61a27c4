import { z } from 'zod'
import type { WebMatch } from '@/lib/engine/gates/evidence'
import type { WebSearch } from '@/lib/grounding/check'
import { environment, type Environment } from '@/lib/server/core/environment'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { shortened } from '@/lib/text/wording'
import { askProvider } from './ask-provider'

/** Plain data, so that it can cross into a thread. */
export type WebProvider = { kind: 'searxng'; url: string } | { kind: 'brave'; url: string; apiKey: string }

const BRAVE_URL = 'https://api.search.brave.com'
/** Short of the standard tier's soft limit, so that a silent provider fails alone and the run ends whole. */
const TIMEOUT_MS = 8_000

/** Brave refuses a longer query with the status that it gives a wrong key. */
const BRAVE_MOST = { words: 50, characters: 400 }

const page = { url: z.string(), title: z.string().nullish() }
const searxngAnswer = z.object({
  results: z.array(z.object({ ...page, content: z.string().nullish() })),
  unresponsive_engines: z.array(z.unknown()).default([]),
})
const braveAnswer = z.object({
  type: z.literal('search'),
  // Left out when nothing was found.
  web: z.object({ results: z.array(z.object({ ...page, description: z.string().nullish() })) }).nullish(),
})

/** The operator's own instance comes before the hosted service. */
export function webProviderOf({
  searxngUrl,
  braveApiKey,
}: Pick<Environment, 'searxngUrl' | 'braveApiKey'>): WebProvider | null {
  if (searxngUrl) return { kind: 'searxng', url: searxngUrl }
  return braveApiKey ? { kind: 'brave', url: BRAVE_URL, apiKey: braveApiKey } : null
}

function addressOf(base: string, path: string, query: Record<string, string>): URL {
  const url = new URL(base)
  url.pathname = url.pathname.replace(/(\/search)?\/*$/, path)
  url.search = new URLSearchParams(query).toString()
  return url
}

/** Only web addresses are kept: a result becomes a link. */
function matchesOf(pages: { url: string; title?: string | null; snippet?: string | null }[]): WebMatch[] {
  const linkable = pages.filter(({ url }) => /^https?:\/\//i.test(url) && url.length <= 2_000 && URL.canParse(url))
  return [...new Map(linkable.map((found) => [found.url, found])).values()].map(({ url, title, snippet }) => ({
    url,
    title: shortened(title || url, 200),
    snippet: shortened(snippet ?? '', 300),
  }))
}

async function searchSearxng(url: string, query: string, timeoutMs: number): Promise<WebMatch[]> {
  const answer = await askProvider({
    name: 'SearXNG',
    url: addressOf(url, '/search', { q: query, format: 'json' }),
    answer: searxngAnswer,
    refusals: { 403: 'SearXNG refused to answer in JSON. Add json to search.formats in its settings.yml.' },
    timeoutMs,
  })
  if (answer.results.length === 0 && answer.unresponsive_engines.length > 0) {
    throw new Error('SearXNG’s search engines did not answer. Check its network, then run the check again.')
  }
  return matchesOf(answer.results.map((found) => ({ ...found, snippet: found.content })))
}

async function searchBrave(url: string, apiKey: string, query: string, timeoutMs: number): Promise<WebMatch[]> {
  const badKey = 'Brave Search refused the request. Check GROUNDPLAN_BRAVE_API_KEY.'
  const answer = await askProvider({
    name: 'Brave Search',
    url: addressOf(url, '/res/v1/web/search', {
      q: query.split(/\s+/, BRAVE_MOST.words).join(' ').slice(0, BRAVE_MOST.characters),
      count: '10',
      result_filter: 'web',
      text_decorations: 'false',
    }),
    headers: { 'X-Subscription-Token': apiKey },
    answer: braveAnswer,
    refusals: { 401: badKey, 403: badKey, 422: badKey },
    timeoutMs,
  })
  return matchesOf(answer.web?.results.map((found) => ({ ...found, snippet: found.description })) ?? [])
}

export function webSearch(provider: WebProvider, timeoutMs = TIMEOUT_MS): WebSearch {
  return (query) =>
    provider.kind === 'searxng'
      ? searchSearxng(provider.url, query, timeoutMs)
      : searchBrave(provider.url, provider.apiKey, query, timeoutMs)
}

export const readSearchProvider = workspaceOperation({
  name: 'readSearchProvider',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: () => Promise.resolve({ isSet: webProviderOf(environment()) !== null }),
})
