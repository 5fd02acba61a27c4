import { isOpen, type CheckResult } from '@/lib/engine/hosts/pull-request'
import type { RealChange } from '@/lib/repo/git/real-changes'
import type { Transaction } from '@/lib/server/core/database/client'
import type { Prisma } from '@/lib/server/core/database/generated/client'
import { storable } from '@/lib/server/core/database/storable'
import { planKeysIn } from '@/lib/server/tasks/named-tasks'
import type { HostCommit, HostPullRequest } from './clients/host-client'

/** All that is kept of a pull request. */
export interface KnownRequest {
  request: HostPullRequest
  commits: HostCommit[]
  /** The plans that it named when they were last told of it. */
  toldKeys: string[]
  /** What it changes, as worked out for `basis`. */
  changes?: { basis: string; head: string; files: RealChange[] }
  ci?: { head: string; result: CheckResult | null; readAt: string }
  /** Digests of what the host has been given. */
  status?: string
  comment?: { id: number; digest: string }
}

/** Everything in which it can name a plan or a task. */
export function wordsOf({ request: { title, body }, commits }: KnownRequest): string {
  return [title, body, ...commits.map(({ message }) => message)].join('\n')
}

/** The plans that it is for. An id in passing, as in "follows 2027-01-04-001", counts only where no other does. */
export function planKeysOf(known: KnownRequest): string[] {
  const { branch, title } = known.request
  const words = wordsOf(known)
  const taskIds = words.match(/\d{4}-\d\d-\d\d-\d{3,}-T?\d/gi) ?? []
  const plain = planKeysIn([branch, title, ...taskIds].join(' '))
  return plain.length > 0 ? plain : planKeysIn(words)
}

export async function findRequests(
  db: Transaction,
  where: Prisma.HostedPullRequestWhereInput,
): Promise<KnownRequest[]> {
  const rows = await db.hostedPullRequest.findMany({ where, orderBy: { number: 'desc' }, select: { state: true } })
  return rows.map(({ state }) => state as unknown as KnownRequest)
}

export function requestsNaming(db: Transaction, repositoryId: string, key: string): Promise<KnownRequest[]> {
  return findRequests(db, { repositoryId, planKeys: { has: key } })
}

/** One that is over stays due until its plans have been told, and is forgotten then if it has none. */
export async function storeRequest(
  db: Transaction,
  repositoryId: string,
  known: KnownRequest,
  { isTold = false } = {},
): Promise<void> {
  const id = { repositoryId, number: known.request.number }
  const data = {
    isDue: !isTold || isOpen(known.request),
    planKeys: planKeysOf(known),
    state: storable(known) as object,
  }
  if (!data.isDue && data.planKeys.length === 0) await db.hostedPullRequest.deleteMany({ where: id })
  else
    await db.hostedPullRequest.upsert({ where: { repositoryId_number: id }, update: data, create: { ...id, ...data } })
}
