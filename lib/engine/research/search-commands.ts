import { z } from 'zod'
import { RISK_AREAS, type RiskAreaId } from '@/lib/engine/artifacts/research'
import { externalResearch } from '@/lib/engine/assessment/external-research'
import { countOf } from '@/lib/text/wording'
import type { WebMatch } from '@/lib/engine/gates/evidence'
import { requiredText } from '@/lib/engine/limits'
import { record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'

const QUERY_CHARACTERS = 300
const RESULTS_KEPT = 5

export const searchCommandSchemas = [
  z.object({
    type: z.literal('searchWeb'),
    area: z.enum(RISK_AREAS),
    query: requiredText('A search', QUERY_CHARACTERS).trim(),
  }),
] as const

function startSearch(turn: Turn, area: RiskAreaId, query: string): void {
  const research = turn.plan.research ?? refuse('conflict', 'The plan has no Research yet.')
  const id = turn.newId()
  const others = research.searches?.filter((search) => search.area !== area) ?? []
  research.searches = [...others, { id, area, query, results: null, failure: null }]
  turn.jobs.push({ name: 'search-web', searchId: id })
}

export function startRecommendedSearches(turn: Turn): void {
  const { research } = turn.plan
  if (!research) return
  const { recommended, queries } = externalResearch(research, Number(turn.now.slice(0, 4)))
  for (const { area, query } of recommended ? queries : []) startSearch(turn, area, query)
}

export const searchHandlers: Handlers<typeof searchCommandSchemas> = {
  searchWeb(turn, { area, query }) {
    startSearch(turn, area, query)
    record(turn, 'research.search-started', `searched the web for “${query}”`, { area, query })
  },
}

export interface Searched {
  type: 'searched'
  searchId: string
  outcome: { results: WebMatch[] } | { failure: string }
}

export function searched(turn: Turn, { searchId, outcome }: Searched): void {
  const search = turn.plan.research?.searches?.find(({ id }) => id === searchId)
  if (!search || search.results || search.failure) return
  const { area, query } = search
  if ('failure' in outcome) {
    search.failure = outcome.failure
    record(turn, 'research.search-failed', `could not search for “${query}”. ${outcome.failure}`, { area, query })
    return
  }
  search.results = outcome.results.slice(0, RESULTS_KEPT)
  record(turn, 'research.searched', `found ${countOf(search.results.length, 'page')} for “${query}”`, { area, query })
}
