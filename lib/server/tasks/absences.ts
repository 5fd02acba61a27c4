import { leaseEnd } from '@/lib/engine/tasks/leases'
import type { Database } from '@/lib/server/core/database/client'
import { log } from '@/lib/server/core/log'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import type { Bearer } from '@/lib/server/tokens/authenticate'

/** A renewal writes the plan, so an agent's calls renew its claims only this often. */
const RENEW_EVERY_MS = 60_000

/** Renews the claims that a token holds in a plan. */
export async function renewClaims(db: Database, { caller, workspace }: Bearer, key: string): Promise<void> {
  const due = JSON.stringify({ tokenId: caller.tokenId, before: leaseEnd(Date.now() - RENEW_EVERY_MS) })
  const [held] = await db.$queryRaw<{ planId: string }[]>`
    SELECT a."planId" FROM "Workspace" w
    JOIN "Plan" p ON p."workspaceId" = w.id AND p.key = ${key}
    JOIN "AssignedTasks" a ON a."planId" = p.id AND a."userId" = ${caller.id}
    WHERE w.slug = ${workspace}
      AND jsonb_path_exists(a.tasks, '$[*].lease ? (@.tokenId == $tokenId && @.endsAt < $before)', ${due}::jsonb)`
  if (held) await reportToPlan(db, held.planId, { type: 'agentHeard', tokenId: caller.tokenId })
}

/**
 * Has each plan take back what waits on a silent agent, or on someone who can no longer work. `leaverId` has just lost
 * that right, so their plans and the changes that they asked for are looked at too. Whose sign-off a rule awaits follows every role.
 */
export async function checkAbsences(db: Database, leaverId = ''): Promise<void> {
  const now = JSON.stringify({ now: new Date().toISOString() })
  const plans = await db.$queryRaw<{ planId: string }[]>`
    SELECT "planId" FROM "AssignedTasks" a
    WHERE "finishedAt" IS NULL AND (tasks -> 0 -> 'isHeld') IS DISTINCT FROM 'true' AND (
      jsonb_path_exists(tasks, '$[*].lease ? (@.endsAt <= $now)', ${now}::jsonb) OR NOT EXISTS (
        SELECT FROM "Membership" m WHERE (m."workspaceId", m."userId") = (a."workspaceId", a."userId") AND role <> 'viewer'))
    UNION SELECT id FROM "Plan" WHERE ${leaverId} <> '' AND "ownerId" = ${leaverId} AND status = 'open'
    UNION SELECT "planId" FROM "InboxItem" i
    WHERE kind IN ('review', 'question') AND "personId" <> '' AND ("byId" = ${leaverId} OR NOT EXISTS (
        SELECT FROM "Membership" m WHERE (m."workspaceId", m."userId") = (i."workspaceId", i."personId") AND role <> 'viewer'))
    UNION SELECT "planId" FROM "InboxItem" i JOIN "Plan" p ON p.id = i."planId" JOIN "Repository" r ON r.id = p."repositoryId"
    WHERE i.kind = 'sign-off' AND jsonb_path_exists(r."gatePolicy", '$.pathRules[0]')`
  const leaver = leaverId
    ? await db.user.findUnique({ where: { id: leaverId }, select: { id: true, name: true } })
    : null
  for (const { planId } of plans) {
    // One plan's trouble must not keep the others waiting.
    await reportToPlan(db, planId, { type: 'absencesChecked', leaver }).catch((err: unknown) =>
      log.warn({ err, planId }, 'What waits on someone absent could not be taken back. It will be tried again.'),
    )
  }
}
