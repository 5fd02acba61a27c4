import { z } from 'zod'
import { LIMITS, typedText } from '@/lib/engine/limits'
import type { PlanStatus } from '@/lib/engine/plan/plan'
import { TITLE_PLACE } from '@/lib/engine/search/passages'
import { snippetOf, type Snippet } from '@/lib/engine/search/snippet'
import { typedWords } from '@/lib/text/search-words'
import type { Transaction } from '@/lib/server/core/database/client'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { Prisma } from '@/lib/server/core/database/generated/client'

/** Each term is a join, so of a pasted paragraph only the longest count. */
const MOST_TERMS = 8
const COMMON_PASSAGES = 1000

interface Match {
  place: string
  label: string
  snippet: Snippet
}

/** What stands between spaces. The words of one term, such as a path, must be in one passage. */
function termsOf(search: string): { text: string; query: Prisma.Sql | null }[] {
  return [...new Set(search.split(/[\s\0]+/).filter(Boolean))]
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_TERMS)
    .map((text) => {
      const prefixes = typedWords(text).map((word) => `'${word.replace(/['\\]/g, '\\$&')}':*`)
      return { text, query: prefixes.length > 0 ? Prisma.sql`${prefixes.join(' & ')}::tsquery` : null }
    })
}

/**
 * Postgres takes any unknown prefix for a common one, and would try every plan in turn. So the index is asked first,
 * in a step of its own that the limit cannot turn into a scan. Only a term that is common is tried plan by plan,
 * and the offset keeps that from becoming a join of every passage.
 */
async function hasPassage(db: Transaction, condition: Prisma.Sql): Promise<Prisma.Sql> {
  const found = await db.$queryRaw<{ planId: string }[]>`
    WITH found AS MATERIALIZED (SELECT "planId" FROM "Passage" WHERE ${condition})
    SELECT "planId" FROM found LIMIT ${COMMON_PASSAGES}`
  return found.length < COMMON_PASSAGES
    ? Prisma.sql`plan.id = ANY(${[...new Set(found.map(({ planId }) => planId))]})`
    : Prisma.sql`EXISTS (SELECT FROM "Passage" WHERE "planId" = plan.id AND ${condition} OFFSET 0)`
}

/** Conditions on the table `plan`. A term without letters, such as an emoji, counts only alone, and in the title. */
export async function matching(
  db: Transaction,
  search: string,
  within: 'title' | 'anywhere' = 'anywhere',
): Promise<Prisma.Sql[]> {
  const terms = termsOf(search)
  const queries = terms.flatMap(({ query }) => query ?? [])
  if (queries.length === 0) return terms.map(({ text }) => Prisma.sql`strpos(plan.title, ${text.toWellFormed()}) > 0`)
  const where = within === 'title' ? Prisma.sql`AND place = ${TITLE_PLACE}` : Prisma.empty
  return Promise.all(queries.map((query) => hasPassage(db, Prisma.sql`words @@ ${query} ${where}`)))
}

/** Each plan with the passage that holds most of the terms, or with null where the title shows as many. */
export async function withMatch<Found extends { id: string }>(
  db: Transaction,
  search: string,
  plans: Found[],
): Promise<(Found & { match: Match | null })[]> {
  const hits = termsOf(search).flatMap(({ query }) => (query ? [Prisma.sql`(words @@ ${query})::int`] : []))
  if (hits.length === 0) return plans.map((plan) => ({ ...plan, match: null }))
  // The scope and the units say what a plan is about. Tasks and the request repeat them, so they come last.
  const best = await db.$queryRaw<{ id: string; place: string; label: string; text: string }[]>`
    SELECT DISTINCT ON ("planId") "planId" AS id, place, label, text FROM "Passage"
    WHERE "planId" = ANY(${plans.map(({ id }) => id)})
    ORDER BY "planId", ${Prisma.join(hits, ' + ')} DESC,
      place <> ${TITLE_PLACE}, place LIKE 'task.%' OR place = 'request', place !~ '^(scope|unit)', place`
  const typed = typedWords(search)
  const matches = new Map(
    best
      .filter(({ place }) => place !== TITLE_PLACE)
      .map(({ id, place, label, text }) => [id, { place, label, snippet: snippetOf(text, typed) }]),
  )
  return plans.map((plan) => ({ ...plan, match: matches.get(plan.id) ?? null }))
}

const MOST_PLANS = 8

interface Row {
  id: string
  key: string
  title: string
  status: PlanStatus
}

/** A few plans of any status: those whose title matches, then the others, each newest first. */
export const searchPlans = workspaceOperation({
  name: 'searchPlans',
  role: 'viewer',
  input: z.object({ workspace: z.string(), search: typedText('A search', LIMITS.titleCharacters) }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { search }) {
    const newest = (conditions: Prisma.Sql[]): Promise<Row[]> => db.$queryRaw`
      SELECT id, key, title, status FROM "Plan" plan
      WHERE ${Prisma.join([Prisma.sql`"workspaceId" = ${workspaceId}`, ...conditions], ' AND ')}
      ORDER BY key DESC LIMIT ${MOST_PLANS}`
    const titled = await newest(await matching(db, search, 'title'))
    const others = titled.length < MOST_PLANS ? await newest(await matching(db, search)) : []
    const found = new Map([...titled, ...others].map((plan) => [plan.id, plan]))
    return withMatch(db, search, [...found.values()].slice(0, MOST_PLANS))
  },
})
