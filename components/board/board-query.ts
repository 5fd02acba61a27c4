import type { z } from 'zod'
import { PHASES } from '@/lib/engine/plan/phases'
import { boardFiltersSchema, cardCountSchema, type BoardFilters } from '@/lib/engine/search/board-filters'

/** The filters' names in the URL. */
export const FILTER_NAMES = ['q', 'show', 'repository', 'person', 'waiting', 'complexity', 'risk'] as const
/** What clearing the filters removes: those, and how far each column was extended. */
export const CLEARED = Object.fromEntries([...FILTER_NAMES, ...PHASES].map((name) => [name, '']))
export const BOARD_PARAMETERS = [...FILTER_NAMES, ...PHASES, 'limit', 'layout'] as const
export type FilterName = (typeof FILTER_NAMES)[number]

/** A link that was cut or altered loses that one filter, and shows no error. */
function valid<Value>(schema: z.ZodType<Value>, value: unknown): Value | undefined {
  return value === undefined ? undefined : schema.safeParse(value).data
}

/** The board's filters, as the URL holds them. A search takes in ended plans, unless a status is chosen. */
export function boardQuery(workspace: string, url: Record<string, unknown>): BoardFilters & { workspace: string } {
  const { shape } = boardFiltersSchema
  const search = valid(shape.search, url.q) ?? ''
  const sizes = PHASES.map((phase) => [phase, valid(cardCountSchema, Number(url[phase]))] as const)
  const filters = boardFiltersSchema.parse({
    search,
    show: valid(shape.show, url.show) ?? (search.trim() ? 'all' : 'open'),
    repositoryId: valid(shape.repositoryId, url.repository),
    personId: valid(shape.personId, url.person),
    waiting: valid(shape.waiting, url.waiting),
    complexity: valid(shape.complexity, url.complexity),
    risk: valid(shape.risk, url.risk),
    perColumn: valid(cardCountSchema, Number(url.limit)),
    columnSizes: Object.fromEntries(sizes.filter(([, size]) => size)),
  })
  return { workspace, ...filters }
}
