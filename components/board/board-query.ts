import { z } from 'zod'
import type { ReadInput } from '@/app/api/read/reads'
import { idSchema, LIMITS } from '@/lib/engine/limits'

export const PLANS_A_PAGE = 50

// A link that was cut or altered shows the plain board instead of an error.
const urlSchema = z.object({
  q: z.string().max(LIMITS.titleCharacters).catch(''),
  repository: idSchema.optional().catch(undefined),
  show: z.enum(['open', 'mine', 'ended']).catch('open'),
  limit: z.coerce.number().int().min(1).max(10_000).catch(PLANS_A_PAGE),
})

/** The board's filters, as the URL holds them. */
export function boardQuery(
  workspace: string,
  searchParams: Record<string, unknown>,
): ReadInput<'board'> & { search: string; show: 'open' | 'mine' | 'ended'; perColumn: number } {
  const { q, repository, show, limit } = urlSchema.parse(searchParams)
  return { workspace, search: q, repositoryId: repository, show, perColumn: limit }
}
