import { STATUS_NAME } from '@/lib/engine/hosts/code-host'
import { gravest, type CheckResult } from '@/lib/engine/hosts/pull-request'
import { sameJson } from '@/lib/engine/same-json'
import { realChanges } from '@/lib/repo/git/real-changes'
import { fetchRef } from '@/lib/repo/remote/clone'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { storable } from '@/lib/server/core/database/storable'
import { log } from '@/lib/server/core/log'
import { isSameRepository } from '@/lib/server/hosts/address'
import type { HostClient, HostCommit, HostPullRequest } from '@/lib/server/hosts/clients/host-client'
import { HostError } from '@/lib/server/hosts/clients/host-error'
import { findRequests, planKeysOf, storeRequest, wordsOf, type KnownRequest } from '@/lib/server/hosts/known-requests'
import { branchSpan } from '@/lib/server/hosts/request-work'
import { announce } from '@/lib/server/live/announce'
import { cacheFolders } from '@/lib/server/repositories/ensure-clone'
import { requestSync } from '@/lib/server/repositories/request-sync'
import { storedRemote } from '@/lib/server/repositories/stored-remote'
import { planKeysIn } from '@/lib/server/tasks/named-tasks'
import type { Exchange } from './exchange'

/** A host may date a change a little before it shows it. */
const OVERLAP_MS = 2 * 60_000
const MOST_MESSAGE_CHARACTERS = 2000
/** With these, polling takes a quarter of GitHub's hourly allowance at most. The others have their turn next. */
const CI_READS = 10

/** What the links between its commits and a plan's tasks depend on. */
function linkedBy(known: KnownRequest | undefined): unknown {
  if (!known || planKeysOf(known).length === 0) return null
  const { head, base, mergeCommit, state } = known.request
  return [head, base, mergeCommit, state === 'closed', wordsOf(known)]
}

/** A branch that plans are merged into repeats their commits when it is merged on, and that is none of their work. */
async function ownCommits(
  { db, repository }: Exchange,
  client: HostClient,
  { number, branch, isFromFork }: HostPullRequest,
): Promise<HostCommit[]> {
  if (isFromFork) return client.commits(number)
  if (branch === repository.branch) return []
  const targeting = await db.plan.findMany({
    where: { repositoryId: repository.id, summary: { path: ['targetBranch'], equals: branch } },
    select: { key: true },
  })
  const keys = new Set(targeting.map(({ key }) => key))
  return (await client.commits(number)).filter(({ message }) => !planKeysIn(message).some((key) => keys.has(key)))
}

export async function takeRequest(exchange: Exchange, client: HostClient, given: HostPullRequest): Promise<void> {
  const { db, repository } = exchange
  const request = storable(given) as unknown as HostPullRequest
  const [before] = await findRequests(db, { repositoryId: repository.id, number: request.number })
  if (sameJson(before?.request, request) || (!before && request.state === 'closed')) return
  const hasSameCommits = before?.request.head === request.head && before.request.base === request.base
  const read = hasSameCommits ? before.commits : await ownCommits(exchange, client, request)
  const commits = read.map((commit) => ({ ...commit, message: commit.message.slice(0, MOST_MESSAGE_CHARACTERS) }))
  const known = { toldKeys: [], ...before, request, commits }
  await exchange.renew()
  await db.$transaction(async (tx) => {
    await storeRequest(tx, repository.id, known)
    if (!sameJson(linkedBy(before), linkedBy(known))) await requestSync(tx, repository.id)
  })
}

/** Takes in the pull requests that have changed. The mark moves only once all are stored, so none is missed. */
export function readRequests(exchange: Exchange): Promise<boolean> {
  const { db, host, repository } = exchange
  return exchange.attempt('Reading pull requests', async (client) => {
    if (!isSameRepository(repository.location, host))
      throw new HostError('unreachable', 'The clone URL now leads to another repository. Connect that one’s code host.')
    const where = { repositoryId: repository.id, leaseId: host.leaseId }
    const visibility = await client.visibility()
    if (visibility !== host.visibility) {
      await db.codeHost.updateMany({ where, data: { visibility } })
      await announce(db, { topic: 'repositories', workspaceId: repository.workspaceId })
    }
    const changed = await client.pullRequests(new Date(host.readUpTo.getTime() - OVERLAP_MS))
    for (const request of changed.toReversed()) await takeRequest(exchange, client, request)
    // By the host's own clock.
    const readUpTo = changed[0] ? new Date(changed[0].updatedAt) : host.readUpTo
    await db.codeHost.updateMany({ where, data: { readUpTo } })
  })
}

/** Works out from git what an open pull request changes, as `groundplan verify` does. */
export async function readChanges({ repository, signal }: Exchange, known: KnownRequest): Promise<void> {
  const { head, base, ref } = known.request
  const basis = `${head} ${base} ${repository.fetchedAt?.toISOString()}`
  if (known.changes?.basis === basis) return
  const { gitDir } = cacheFolders(repository.id)
  try {
    await fetchRef(gitDir, () => storedRemote(repository), { ref, commit: head }, signal)
  } catch (error) {
    if (!(error instanceof RemoteError)) throw error
    log.warn({ err: error.message, repositoryId: repository.id, ref }, 'A pull request could not be fetched')
    return
  }
  const span = await branchSpan(gitDir, base, head)
  if (span) known.changes = { basis, head, files: (await realChanges(gitDir, [span], signal)).get(span.to) ?? [] }
}

export async function readCi(exchange: Exchange, open: KnownRequest[]): Promise<void> {
  const readAt = ({ ci, request }: KnownRequest): string => (ci?.head === request.head ? ci.readAt : '')
  const inTurn = open.toSorted((a, b) => readAt(a).localeCompare(readAt(b)))
  for (const known of inTurn.slice(0, CI_READS)) {
    const { head, name } = known.request
    const results: CheckResult[] = []
    const read = (checksOf: (client: HostClient) => ReturnType<HostClient['statuses']> | undefined): Promise<boolean> =>
      exchange.attempt(`Reading the CI result of ${name}`, async (client) => {
        for (const check of (await checksOf(client)) ?? []) if (check.name !== STATUS_NAME) results.push(check.result)
      })
    const isWhole =
      (await read((client) => client.statuses(head))) && (await read((client) => client.checkRuns?.(head)))
    // Half of the checks can show a failure, but not a pass.
    if (isWhole || results.includes('failed'))
      known.ci = { head, result: gravest(results), readAt: new Date().toISOString() }
  }
}
