import { z } from 'zod'
import { pointsToTicket, ticketUrlSchema } from '@/lib/engine/hosts/ticket'
import { idSchema } from '@/lib/engine/limits'
import { modeSchema } from '@/lib/engine/plan/fields'
import { suggestedPace } from '@/lib/engine/plan/pace'
import { PACES } from '@/lib/engine/plan/plan'
import { planKey, requestOrIssueSchema, startPlan } from '@/lib/engine/plan/start-plan'
import { Refused } from '@/lib/engine/refusal'
import { targetFields, type Target } from '@/lib/engine/target/target'
import { runGit } from '@/lib/repo/git/run-git'
import type { Database, Transaction } from '@/lib/server/core/database/client'
import { byRepository, workspaceOperation } from '@/lib/server/core/operation'
import { findIssue } from '@/lib/server/hosts/read-issue'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'
import { findTarget } from './plan-target'
import { commandContextOf, rulesOf } from './rules-of'
import { storeDecision } from './store-decision'

/** One above the day's highest on the board or in the repository. The counter's row makes concurrent callers take turns. */
export async function nextPlanKey(
  tx: Transaction,
  workspaceId: string,
  day: string,
  highestInRepository: number,
): Promise<string> {
  const [counter] = await tx.$queryRaw<[{ last: number }]>`
    INSERT INTO "PlanCounter" ("workspaceId", day, last) VALUES (${workspaceId}, ${day}, ${highestInRepository + 1})
    ON CONFLICT ("workspaceId", day) DO UPDATE SET last = GREATEST("PlanCounter".last + 1, EXCLUDED.last)
    RETURNING last`
  return planKey(day, counter.last)
}

/** The highest plan number of a day among the repository's own plan and task files. 0 while it cannot be read. */
export async function highestPublishedNumber(
  db: Database,
  repositoryId: string,
  day: string,
  target: Target,
): Promise<number> {
  const clone = await ensureClone(db, repositoryId, target).catch((error: unknown) => {
    if (error instanceof Refused) return null
    throw error
  })
  if (!clone) return 0
  const listing = await runGit({
    gitDir: clone.gitDir,
    args: ['ls-tree', '-r', '-z', '--name-only'],
    values: [clone.commit, 'docs/plans', 'docs/tasks'],
  })
  const numbers = listing.toString().matchAll(new RegExp(`/${day}-(\\d{3,6})(?!\\d)`, 'g'))
  return Array.from(numbers).reduce((highest, [, number]) => Math.max(highest, Number(number)), 0)
}

export const createPlan = workspaceOperation({
  name: 'createPlan',
  role: 'member',
  input: z.object({
    repositoryId: idSchema,
    idempotencyKey: idSchema,
    request: requestOrIssueSchema,
    ticket: ticketUrlSchema.optional(),
    mode: modeSchema.default('smart'),
    /** Null leaves it to the request's length. */
    pace: z.enum(PACES).nullable().default('full'),
    survey: z.boolean().default(false),
    ...targetFields,
  }),
  workspaceOf: byRepository,
  async run({ db, caller, workspaceId, transaction }, { repositoryId, idempotencyKey, mode, survey, ...given }) {
    const issue = pointsToTicket(given.request) ? await findIssue(db, repositoryId, given.request) : null
    const [request, ticket] = [issue?.request ?? given.request, given.ticket ?? issue?.url]
    const pace = given.pace ?? suggestedPace(request)
    const { target } = await findTarget(db, repositoryId, given)
    const day = new Date().toISOString().slice(0, 10)
    const published = await highestPublishedNumber(db, repositoryId, day, target)
    return transaction(async (tx) => {
      const receipt = { userId: caller.id, idempotencyKey }
      // There is no plan to lock yet, so a repeat of this request waits on its key instead.
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${caller.id}), hashtext(${idempotencyKey}))`
      const earlier = await tx.commandReceipt.findUnique({
        where: { userId_idempotencyKey: receipt },
        select: { plan: { select: { id: true, key: true } } },
      })
      if (earlier) return earlier.plan
      const key = await nextPlanKey(tx, workspaceId, day, published)
      const commandContext = commandContextOf(await rulesOf(tx, repositoryId), caller)
      const decision = startPlan(
        { key, request, ticket, mode, survey, pace: commandContext.allowSpeed ? pace : 'full', ...target },
        commandContext,
      )
      await storeDecision(tx, { workspaceId, repositoryId }, decision, commandContext)
      await tx.commandReceipt.create({ data: { ...receipt, planId: decision.plan.id } })
      return { id: decision.plan.id, key }
    })
  },
})
