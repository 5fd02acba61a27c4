import { rankOf } from '@/lib/engine/board/priority'
import { DAY_MS, dayAt } from '@/lib/engine/board/target-date'
import { ENDINGS } from '@/lib/engine/plan/plan'
import { NO_OWNER, RECENT_DAYS, SOON_DAYS, type BoardFilters } from '@/lib/engine/search/board-filters'
import { Prisma } from '@/lib/server/core/database/generated/client'
import { WAITING_SINCE } from './waits'

/** Whose board it is, and when. */
export interface Viewpoint {
  workspaceId: string
  callerId: string
  approverIds: string[]
  now: number
}

function statusIs(show: BoardFilters['show'], now: number): Prisma.Sql | null {
  if (show === 'all') return null
  if (show === 'ended') return Prisma.sql`status IN (${Prisma.join([...ENDINGS, 'superseded'])})`
  if (show !== 'current') return Prisma.sql`status = ${show === 'mine' ? 'open' : show}`
  return Prisma.sql`(status = 'open' OR status = 'done' AND "updatedAt" > ${new Date(now - RECENT_DAYS * DAY_MS)})`
}

function targetIs(target: NonNullable<BoardFilters['target']>, now: number): Prisma.Sql {
  return {
    overdue: Prisma.sql`status = 'open' AND "targetDate" < ${dayAt(now)}`,
    soon: Prisma.sql`status = 'open' AND "targetDate" <= ${dayAt(now + SOON_DAYS * DAY_MS)}`,
    set: Prisma.sql`"targetDate" IS NOT NULL`,
    none: Prisma.sql`"targetDate" IS NULL`,
  }[target]
}

function ownerIs(ownerId: string, approverIds: string[]): Prisma.Sql {
  return ownerId === NO_OWNER
    ? Prisma.sql`coalesce("ownerId", '') <> ALL(${approverIds})`
    : Prisma.sql`"ownerId" = ${ownerId}`
}

function summaryHas(part: object): Prisma.Sql {
  return Prisma.sql`summary @> ${JSON.stringify(part)}::jsonb`
}

/** Conditions on the table `plan`. The search and the inbox add their own. */
export function boardConditions(
  { workspaceId, callerId, approverIds, now }: Viewpoint,
  { repositoryId, show, ownerId, personId, priority, target, waiting, complexity, risk }: BoardFilters,
): Prisma.Sql[] {
  const involves = (id: string): Prisma.Sql => Prisma.sql`("ownerId" = ${id} OR ${summaryHas({ people: [{ id }] })})`
  return [
    Prisma.sql`"workspaceId" = ${workspaceId}`,
    statusIs(show, now),
    repositoryId && Prisma.sql`"repositoryId" = ${repositoryId}`,
    show === 'mine' && involves(callerId),
    ownerId && ownerIs(ownerId, approverIds),
    personId && involves(personId),
    priority && Prisma.sql`priority = ${rankOf(priority)}`,
    target && targetIs(target, now),
    waiting === 'anyone' && Prisma.sql`${WAITING_SINCE} IS NOT NULL`,
    waiting === 'drift' && summaryHas({ drifted: true }),
    complexity && summaryHas({ complexity: { level: complexity } }),
    risk && summaryHas({ risk }),
  ].flatMap((condition) => (condition ? [condition] : []))
}
