import { isOpen, type PullRequest } from '@/lib/engine/hosts/pull-request'
import { LIMITS } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { sameJson } from '@/lib/engine/same-json'
import type { Judgement } from '@/lib/formats/host/judgement'
import type { Database } from '@/lib/server/core/database/client'
import type { Prisma } from '@/lib/server/core/database/generated/client'
import { enqueue, type JobNamed } from '@/lib/server/core/jobs'
import { pageOf } from '@/lib/server/hosts/clients/host-client'
import { judgeRequest } from '@/lib/server/hosts/judge-request'
import {
  findRequests,
  planKeysOf,
  requestsNaming,
  storeRequest,
  type KnownRequest,
} from '@/lib/server/hosts/known-requests'
import { Exchange, Superseded } from '@/lib/server/hosts/sync/exchange'
import { linkTicket, openDraft, postVerdict } from '@/lib/server/hosts/sync/post'
import { readChanges, readCi, readRequests } from '@/lib/server/hosts/sync/read-requests'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { shortened } from '@/lib/text/wording'

const BUSY_MS = 2000
const MOST = { pullRequests: 50, outside: 50 }

async function plansWhere({ db, repository }: Exchange, where: Prisma.PlanWhereInput): Promise<Plan[]> {
  const rows = await db.plan.findMany({
    where: { repositoryId: repository.id, ...where },
    orderBy: { key: 'asc' },
    select: { id: true },
  })
  const plans: Plan[] = []
  for (const { id } of rows) {
    const loaded = await loadPlan(db, id)
    if (loaded) plans.push(loaded.plan)
  }
  return plans
}

function shownOn(plan: Plan, { request, ci }: KnownRequest, judgement: Judgement | undefined): PullRequest {
  const { number, name, title, url, branch, state, head } = request
  const tasks = judgement?.plans.find((each) => each.plan.id === plan.id)?.tasks ?? []
  return {
    ...{ number, name, url, branch, state },
    title: shortened(title, LIMITS.titleCharacters),
    // A run that was under way at the end is never read again.
    ci: ci?.head === head && (isOpen(request) || ci.result !== 'pending') ? ci.result : null,
    verdict: judgement?.verdict ?? null,
    taskIds: tasks.filter(({ isBacked }) => isBacked).map(({ task }) => task.id),
    outside: judgement?.outside.slice(0, MOST.outside) ?? [],
    outsideCount: judgement?.outside.length ?? 0,
  }
}

/** Judges what is open, tells the plans, and posts. Judging needs no host, so it goes on while that is down. */
async function followRequests(exchange: Exchange, reads: boolean): Promise<void> {
  const { db, host, repository } = exchange
  const due = await findRequests(db, { repositoryId: repository.id, isDue: true })
  const named = new Map(due.map((known) => [known, planKeysOf(known)]))
  const keysOf = (known: KnownRequest): string[] => named.get(known) ?? []
  const plans = await plansWhere(exchange, {
    key: { in: due.flatMap((each) => [...keysOf(each), ...each.toldKeys]) },
  })
  const plansOf = (known: KnownRequest): Plan[] => plans.filter(({ key }) => keysOf(known).includes(key))
  const planned = due.filter((known) => isOpen(known.request) && plansOf(known).length > 0)
  const stored = new Map(due.map((known) => [known, structuredClone(known)]))

  if (reads) await readCi(exchange, planned)
  for (const known of planned) await readChanges(exchange, known)
  const judgements = new Map(
    planned.map((known) => [known.request.number, judgeRequest(plansOf(known), known, repository.branch)]),
  )
  for (const plan of plans) {
    const pullRequests = (await requestsNaming(db, repository.id, plan.key))
      .slice(0, MOST.pullRequests)
      .map((row) => due.find(({ request }) => request.number === row.request.number) ?? row)
      .map((known) => shownOn(plan, known, judgements.get(known.request.number)))
    await exchange.renew()
    if (!sameJson(pullRequests, plan.pullRequests ?? []))
      await reportToPlan(db, plan.id, { type: 'pullRequestsRead', pullRequests })
  }
  for (const known of due) {
    const { request } = known
    const ofHead = planned.flatMap(
      ({ request: { head, number } }) => (head === request.head && judgements.get(number)) || [],
    )
    if (isOpen(request) && host.posting !== 'off')
      await postVerdict(exchange, known, judgements.get(request.number) ?? null, ofHead)
    known.toldKeys = keysOf(known)
    if (isOpen(request) && sameJson(known, stored.get(known))) continue
    await exchange.renew()
    await storeRequest(db, repository.id, known, { isTold: true })
  }
}

async function exchangeWithHost(exchange: Exchange, reads: boolean): Promise<void> {
  const owed = (what: string, filter: Prisma.JsonFilter): Promise<Plan[]> =>
    plansWhere(exchange, { summary: { path: ['owedToHost', what], ...filter } })
  if (reads && (await readRequests(exchange)))
    for (const plan of await owed('pullRequest', { equals: true })) await openDraft(exchange, plan)
  await followRequests(exchange, reads)
  if (!reads || exchange.host.posting === 'off') return
  const ownIssue = { string_starts_with: `${pageOf(exchange.host)}/`, mode: 'insensitive' } as const
  for (const plan of await owed('ticket', ownIssue)) await linkTicket(exchange, plan)
}

/** Brings plans and their code host into line. Whatever fails is still due at the next poll. */
export async function syncHost(db: Database, job: JobNamed<'sync-host'>, signal: AbortSignal): Promise<void> {
  const repository = await db.repository.findFirst({
    where: { id: job.repositoryId, host: { isNot: null } },
    include: { workspace: { select: { slug: true } } },
  })
  if (!repository) return
  const exchange = await Exchange.begin(db, repository, signal)
  if (!exchange) return enqueue(db, job, new Date(Date.now() + BUSY_MS))
  let isWhole = false
  try {
    await exchangeWithHost(exchange, job.reads)
    isWhole = job.reads
  } catch (error) {
    if (!(error instanceof Superseded)) throw error
  } finally {
    await exchange.end(isWhole)
  }
}
