import { z } from 'zod'
import { LIMITS, typedText } from '@/lib/engine/limits'
import type { PlanStatus } from '@/lib/engine/plan/plan'
import { Prisma } from '@/lib/server/database/generated/client'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { matching, withMatch } from '@/lib/server/search/match-plans'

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
