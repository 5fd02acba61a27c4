import type { z } from 'zod'
import { COLUMN_IDS } from '@/lib/engine/board/columns'
import { boardFiltersSchema, cardCountSchema, type BoardFilters } from '@/lib/engine/search/board-filters'

/** The filters' names in the URL. */
export const FILTER_NAMES = [
  'q',
  'show',
  'repository',
  'owner',
  'priority',
  'target',
  'waiting',
  'person',
  'complexity',
  'risk',
] as const
/** What clearing the filters removes: those, and how far each column was extended. */
export const CLEARED = Object.fromEntries([...FILTER_NAMES, ...COLUMN_IDS].map((name) => [name, '']))
export const BOARD_PARAMETERS = [...FILTER_NAMES, ...COLUMN_IDS, 'limit', 'layout', 'by', 'sort'] as const
export type BoardParameter = (typeof BOARD_PARAMETERS)[number]

/** A link that was cut or altered loses that one filter, and shows no error. */
function valid<Value>(schema: z.ZodType<Value>, value: unknown): Value | undefined {
  return value === undefined ? undefined : schema.safeParse(value).data
}

/** The board's filters, as the URL holds them. A search takes in ended plans, unless a status is chosen. */
export function boardQuery(workspace: string, url: Record<string, unknown>): BoardFilters & { workspace: string } {
  const { shape } = boardFiltersSchema
  const search = valid(shape.search, url.q) ?? ''
  const sizes = COLUMN_IDS.map((id) => [id, valid(cardCountSchema, Number(url[id]))] as const)
  const filters = boardFiltersSchema.parse({
    search,
    show: valid(shape.show, url.show) ?? (search.trim() ? 'all' : undefined),
    repositoryId: valid(shape.repositoryId, url.repository),
    ownerId: valid(shape.ownerId, url.owner),
    personId: valid(shape.personId, url.person),
    priority: valid(shape.priority, url.priority),
    target: valid(shape.target, url.target),
    waiting: valid(shape.waiting, url.waiting),
    complexity: valid(shape.complexity, url.complexity),
    risk: valid(shape.risk, url.risk),
    by: valid(shape.by, url.by),
    sort: valid(shape.sort, url.sort),
    perColumn: valid(cardCountSchema, Number(url.limit)),
    columnSizes: Object.fromEntries(sizes.filter(([, size]) => size)),
  })
  return { workspace, ...filters }
}
