import { z } from 'zod'
import { HOST_KINDS, HOST_NAMES, POSTINGS, type Posting, type Visibility } from '@/lib/engine/hosts/code-host'
import { isOpen } from '@/lib/engine/hosts/pull-request'
import { LIMITS, requiredText, typedText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { byRepository, workspaceOperation } from '@/lib/server/core/operation'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { repositoryInput } from '@/lib/server/repositories/inputs'
import { loadRepository, storedRemote } from '@/lib/server/repositories/stored-remote'
import { addressesOf, guessPage, isSameRepository } from './address'
import { pageOf, type HostAddress } from './clients/host-client'
import { HostError } from './clients/host-error'
import { openClient } from './clients/open-client'
import { POSTING_IS_OFF, requestHostSync } from './request-host-sync'
import { loadHost, sealToken } from './stored-host'

/** The token that fetches the repository, if it is for this very site. */
function gitToken(repository: Repository, { site }: HostAddress): string {
  const isSameSite = repository.kind === 'https' && repository.location.startsWith(`${site}/`)
  const credential = isSameSite ? storedRemote(repository).credential : null
  if (credential?.type === 'token') return credential.token || credential.username
  refuse('invalid', 'Give a token. The repository is not fetched with one that this site would take.', {
    field: 'token',
  })
}

async function reach(
  [address, ...others]: HostAddress[],
  tokenFor: (address: HostAddress) => string,
): Promise<{ address: HostAddress; token: string; visibility: Visibility }> {
  if (!address) refuse('invalid', 'Give the address of the repository’s page.', { field: 'url' })
  const token = tokenFor(address)
  try {
    const client = openClient(address, token)
    const visibility = await client.visibility()
    await client.pullRequests(new Date())
    return { address, token, visibility }
  } catch (error) {
    if (!(error instanceof HostError)) throw error
    if (others.length > 0 && error.problem !== 'token') return reach(others, tokenFor)
    const check = error.problem === 'missing' ? ' Check the address and the kind of host too.' : ''
    refuse('invalid', error.message + check, { field: error.problem === 'token' ? 'token' : 'url' })
  }
}

/** It is saved only once it is seen to work. A blank token means the one that the repository is fetched with. */
export const connectHost = workspaceOperation({
  name: 'connectHost',
  role: 'admin',
  input: repositoryInput.extend({
    kind: z.enum(HOST_KINDS),
    url: requiredText('An address', 2 * LIMITS.lineCharacters).trim(),
    token: typedText('A token', LIMITS.lineCharacters)
      .trim()
      .regex(/^[!-~]*$/, 'A token has no spaces or special letters. Copy it again.'),
  }),
  workspaceOf: byRepository,
  async run(call, { repositoryId, kind, url, token: typed }) {
    const repository = await loadRepository(call.db, repositoryId)
    const candidates = addressesOf(kind, url).filter((each) => isSameRepository(repository.location, each))
    if (candidates.length === 0) {
      const message = `That is another repository than ${guessPage(repository.location)?.url}. If it has moved, change its clone URL first.`
      refuse('invalid', message, { field: 'url' })
    }
    const { address, token, visibility } = await reach(candidates, (each) => typed || gitToken(repository, each))
    await changeRepository(call, repositoryId, async (tx, { name }) => {
      const where = { repositoryId }
      // Whoever turned posting on did so for the readers of the old place.
      await tx.codeHost.deleteMany({ where: { ...where, NOT: address } })
      const open = await tx.plan.aggregate({ where: { ...where, status: 'open' }, _min: { createdAt: true } })
      const access = { sealedToken: sealToken(token, address.site), visibility, problem: null, pausedUntil: null }
      const readUpTo = open._min.createdAt ?? new Date()
      await tx.codeHost.upsert({ where, update: access, create: { ...where, ...address, ...access, readUpTo } })
      await requestHostSync(tx, repositoryId)
      return {
        type: 'repository.host-connected',
        summary: `connected ${name} to ${HOST_NAMES[kind]}`,
        details: { url: pageOf(address) },
      }
    })
  },
})

const POSTING_CHANGES: Record<Posting, string> = {
  off: 'stopped posting',
  plans: 'turned on posting for plans’ pull requests',
  all: 'turned on posting for all pull requests',
}

export const setPosting = workspaceOperation({
  name: 'setPosting',
  role: 'admin',
  input: repositoryInput.extend({ posting: z.enum(POSTINGS) }),
  workspaceOf: byRepository,
  run: (call, { repositoryId, posting }) =>
    changeRepository(call, repositoryId, async (tx, { name }) => {
      const host = (await loadHost(tx, repositoryId)) ?? refuse('conflict', 'Connect the code host first.')
      if (host.posting === posting) return null
      await tx.codeHost.update({ where: { repositoryId }, data: { posting } })
      await requestHostSync(tx, repositoryId)
      return {
        type: 'repository.posting-changed',
        summary: `${POSTING_CHANGES[posting]} in ${name}`,
        details: { from: host.posting, to: posting, visibility: host.visibility },
      }
    }),
})

/** Plans keep the pull requests that are over. Nothing would keep the open ones up to date. */
export const disconnectHost = workspaceOperation({
  name: 'disconnectHost',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  async run(call, { repositoryId }) {
    const { db } = call
    const open = await db.hostedPullRequest.findMany({ where: { repositoryId, isDue: true } })
    await changeRepository(call, repositoryId, async (tx, { name }) => {
      const { count } = await tx.codeHost.deleteMany({ where: { repositoryId } })
      return count === 0
        ? null
        : { type: 'repository.host-disconnected', summary: `disconnected the code host of ${name}` }
    })
    const key = { in: open.flatMap(({ planKeys }) => planKeys) }
    const waits = { summary: { path: ['owedToHost', 'pullRequest'], equals: true } }
    for (const { id } of await db.plan.findMany({
      where: { repositoryId, OR: [{ key }, waits] },
      select: { id: true },
    })) {
      await reportToPlan(db, id, { type: 'pullRequestOpened', failure: POSTING_IS_OFF })
      const pullRequests = (await loadPlan(db, id))?.plan.pullRequests?.filter((each) => !isOpen(each)) ?? []
      await reportToPlan(db, id, { type: 'pullRequestsRead', pullRequests })
    }
  },
})
