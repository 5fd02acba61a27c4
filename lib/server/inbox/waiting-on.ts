import { peopleAsked, type Audience } from '@/lib/engine/inbox/inbox-item'
import type { Transaction } from '@/lib/server/core/database/client'
import type { Prisma } from '@/lib/server/core/database/generated/client'
import { approvalRulesOf } from './approval-rules'
import { ANY_MEMBER } from './store-items'

/** Selects what waits on a person. Who may approve is settled here, since roles change without any plan changing. */
export async function waitingOn(
  db: Transaction,
  workspaceId: string,
  personId: string,
): Promise<Prisma.InboxItemWhereInput> {
  const rules = await approvalRulesOf(db, workspaceId)
  // A viewer can answer nothing but a mention.
  if (!rules.approverIds.includes(personId)) return { workspaceId, personId, dismissed: false, kind: 'mention' }
  // An audience can leave out only those whom it names.
  const naming = await db.$queryRaw<{ on: Audience }[]>`
    SELECT DISTINCT "anyMember" AS on FROM "InboxItem"
    WHERE "workspaceId" = ${workspaceId} AND "personId" = ${ANY_MEMBER} AND strpos("anyMember"::text, ${personId}) > 0`
  const leftOut = naming
    .filter(({ on }) => !peopleAsked(on, rules).includes(personId))
    .map(({ on }) => ({ personId: ANY_MEMBER, anyMember: { equals: on } }))
  return { workspaceId, personId: { in: [personId, ANY_MEMBER] }, dismissed: false, NOT: leftOut }
}
