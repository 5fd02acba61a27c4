import type { Research, RiskArea, RiskAreaId, StackItem } from '@/lib/engine/artifacts/research'
import { isConfirmed } from './risk'

export interface ExternalResearch {
  recommended: boolean
  /** One for each confirmed area, whether or not research is recommended. */
  queries: { area: RiskAreaId; query: string }[]
}

const ENOUGH_PATTERNS = 3
const DEPLOYMENTS = /^(kubernetes|helm|docker|docker compose|vercel|netlify|heroku|fly\.io|cloudflare workers|aws)$/i

/** Distinct matching files. */
export function patternsFoundCount(research: Research | null): number {
  return new Set(research?.patterns.map(({ citation }) => citation.path)).size
}

export function externalResearch(research: Research, year: number): ExternalResearch {
  const queries = research.riskAreas.filter(isConfirmed).map((area) => ({
    area: area.area,
    query: queryFor(area, research.stack, year).replace(/\s+/g, ' ').trim(),
  }))
  return { recommended: queries.length > 0 && patternsFoundCount(research) < ENOUGH_PATTERNS, queries }
}

function queryFor({ area, topic }: RiskArea, stack: StackItem[], year: number): string {
  const first = (kind: StackItem['kind']): string => stack.find((item) => item.kind === kind)?.name ?? ''
  const platform = `${first('framework')} ${first('language')}`
  switch (area) {
    case 'security':
      return `${topic} patterns ${platform} ${year}`
    case 'payments':
      return `${topic} integration ${platform}`
    case 'api-design':
      return `${topic} design patterns ${year}`
    case 'migrations':
      return `${topic} migration guide ${first('data') || first('framework')} ${first('language')}`
    case 'complex-logic':
      return `${topic} implementation ${platform}`
    case 'infrastructure': {
      const deployment = stack.find(({ name }) => DEPLOYMENTS.test(name) && name.toLowerCase() !== topic.toLowerCase())
      return `${topic} ${deployment?.name ?? 'deployment'} patterns ${year}`
    }
  }
}

export interface Refinement {
  name: string
  query: string
}

const BROAD: Record<RiskAreaId, string> = {
  security: 'security',
  payments: 'integration',
  'api-design': 'design',
  migrations: 'migration',
  'complex-logic': 'algorithm',
  infrastructure: 'architecture',
}

/** Other ways to put a query. One that would change nothing is left out. */
export function refinementsOf(
  query: string,
  { area, topic }: Pick<RiskArea, 'area' | 'topic'>,
  year: number,
): Refinement[] {
  const adding = (text: string, words: string): string =>
    text.toLowerCase().includes(words) ? text : `${text} ${words}`.trim()
  return [
    { name: 'Narrow to best practices', query: adding(query, 'best practices') },
    { name: 'Narrow to production', query: adding(query, 'production') },
    { name: 'Broaden', query: adding(topic, BROAD[area]) },
    { name: 'Add the year', query: adding(query, String(year)) },
    { name: 'Compare side by side', query: `${topic} vs alternatives comparison ${year}` },
  ].filter((refinement) => refinement.query !== query)
}
