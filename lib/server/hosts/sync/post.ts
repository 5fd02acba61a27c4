import { createHash, createHmac } from 'node:crypto'
import { STATUS_NAME } from '@/lib/engine/hosts/code-host'
import { gravest, isOpen, type Verdict } from '@/lib/engine/hosts/pull-request'
import { owedToHost, wantsPullRequest } from '@/lib/engine/hosts/owed-to-host'
import type { Plan } from '@/lib/engine/plan/plan'
import { branchOf } from '@/lib/engine/publishing/publishing'
import { draftText, NO_PLAN_COMMENT, ticketComment, verdictComment } from '@/lib/formats/host/host-texts'
import type { Judgement } from '@/lib/formats/host/judgement'
import { planUrl } from '@/lib/server/api/present-plan'
import { environment } from '@/lib/server/core/environment'
import { derivedKey } from '@/lib/server/core/seal'
import { issueNumberIn } from '@/lib/server/hosts/address'
import type { HostClient, HostComment, Thread } from '@/lib/server/hosts/clients/host-client'
import { HostError } from '@/lib/server/hosts/clients/host-error'
import { requestsNaming, type KnownRequest } from '@/lib/server/hosts/known-requests'
import { POSTING_IS_OFF } from '@/lib/server/hosts/request-host-sync'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import type { Exchange } from './exchange'
import { takeRequest } from './read-requests'

const urlsOf =
  ({ repository }: Exchange) =>
  ({ key }: Plan): string =>
    planUrl(repository.workspace.slug, key)

function digestOf(...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64url')
}

/** Nobody else can write it before Groundplan has, so the first comment that opens with it is Groundplan's own. */
function markerFor({ repository }: Exchange, subject: string): string {
  const mark = createHmac('sha256', derivedKey('host-comment')).update(`${repository.id} ${subject}`).digest('hex')
  return `<!-- groundplan ${mark.slice(0, 24)} -->\n\n`
}

/** A post that got no answer may have landed, so the host is asked before anything is added. */
async function findComment(
  client: HostClient,
  thread: Thread,
  marker: string,
  knownId?: number,
): Promise<HostComment | undefined> {
  return (await client.comments(thread)).find(({ id, body }) => id === knownId || body.startsWith(marker.trim()))
}

async function keepComment(exchange: Exchange, client: HostClient, known: KnownRequest, text: string): Promise<void> {
  const thread: Thread = { on: 'pull-request', number: known.request.number }
  const marker = markerFor(exchange, `pull request ${thread.number}`)
  const [body, digest, before] = [marker + text, digestOf(known.request.head, text), known.comment]
  if (before?.digest === digest) return
  // What the host has is unknown from here until it answers.
  if (before) before.digest = ''
  const own = await findComment(client, thread, marker, before?.id)
  if (own && own.body !== body) await client.editComment(thread, own.id, body)
  known.comment = { id: own?.id ?? (await client.addComment(thread, body)), digest }
}

async function keepStatus(client: HostClient, known: KnownRequest, verdict: Verdict, url: string): Promise<void> {
  const { result, summary } = verdict
  const digest = digestOf(known.request.head, result, summary)
  if (known.status === digest) return
  known.status = ''
  const own = (await client.statuses(known.request.head)).find(({ name }) => name === STATUS_NAME)
  const isThere = own?.result === result && own.summary === summary
  if (isThere || (await client.setStatus(known.request, { name: STATUS_NAME, ...verdict, url })) === 'set')
    known.status = digest
}

/**
 * Gives an open pull request its status and its comment. `judgement` is null for one that names no plan, and `ofHead`
 * has those of all open pull requests with its head.
 */
export async function postVerdict(
  exchange: Exchange,
  known: KnownRequest,
  judgement: Judgement | null,
  ofHead: Judgement[],
): Promise<void> {
  const { posting } = exchange.host
  const { name, isFromFork } = known.request
  // A status belongs to a commit, so pull requests with the same head share one, and the gravest verdict must stand.
  const result = gravest(ofHead.map(({ verdict }) => verdict.result))
  const standing = ofHead.find(({ verdict }) => verdict.result === result)
  const [plan, urlOf] = [standing?.plans[0]?.plan, urlsOf(exchange)]
  // Taking a plan's id out must not turn a required status green.
  const unplanned: Verdict = { result: posting === 'all' ? 'passed' : 'pending', summary: 'It names no plan.' }
  if (judgement || posting === 'all' || known.comment) {
    await exchange.attempt(`Setting the status of ${name}`, (client) =>
      keepStatus(client, known, standing?.verdict ?? unplanned, plan ? urlOf(plan) : environment().publicUrl),
    )
  }
  if (judgement || known.comment) {
    const text = judgement ? verdictComment(judgement, urlOf, isFromFork) : NO_PLAN_COMMENT
    await exchange.attempt(`Commenting on ${name}`, (client) => keepComment(exchange, client, known, text))
  }
}

/** Call it only after the pull requests have been read, so that one whose answer was lost is found. */
export async function openDraft(exchange: Exchange, plan: Plan): Promise<void> {
  const { db, host, repository } = exchange
  if (!wantsPullRequest(plan)) return
  const report = (failure: string | null): Promise<void> =>
    reportToPlan(db, plan.id, { type: 'pullRequestOpened', failure })
  if (host.posting === 'off') return report(POSTING_IS_OFF)
  const branch = branchOf(plan)
  const known = await requestsNaming(db, repository.id, plan.key)
  if (known.some(({ request }) => isOpen(request) && request.branch === branch && !request.isFromFork))
    return report(null)
  await exchange.attempt('Opening a pull request', async (client) => {
    const draft = { branch, base: plan.targetBranch ?? repository.branch, ...draftText(plan, urlsOf(exchange)) }
    try {
      await takeRequest(exchange, client, await client.openDraft(draft))
      await report(null)
    } catch (error) {
      if (!(error instanceof HostError) || error.stopsEverything) throw error
      await report(error.message)
    }
  })
}

export async function linkTicket(exchange: Exchange, plan: Plan): Promise<void> {
  const url = owedToHost(plan).ticket
  const number = url === null ? null : issueNumberIn(exchange.host, url)
  if (url === null || number === null) return
  const thread: Thread = { on: 'issue', number }
  const marker = markerFor(exchange, `issue ${number} ${plan.id}`)
  await exchange.attempt(`Linking the issue #${number} to ${plan.key}`, async (client) => {
    if (!(await findComment(client, thread, marker)))
      await client.addComment(thread, marker + ticketComment(plan, urlsOf(exchange)))
    await reportToPlan(exchange.db, plan.id, { type: 'ticketLinked', url })
  })
}
