import { setTimeout as delay } from 'node:timers/promises'
import { seedWorkspace } from '@/bench/cluster/seed'
import { seeded, shuffled } from '@/bench/random'
import { poll } from '@/lib/cli/poll'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { isBusy } from '@/lib/server/api/advice'
import type { Database } from '@/lib/server/core/database/client'
import { planFromState } from '@/lib/server/plans/load-plan'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { restartSync } from '@/lib/server/repositories/request-sync'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import type { Retries } from './client'
import { keepEditing, keepPlanning, type Shift } from './crew'
import { EDITED_PARTS, judge, type History, type StoredEvent, type Verdict } from './history'
import { FAULT_KINDS, startSite, type Site } from './site'

const FIELDS = EDITED_PARTS.map((part) => `design.${part}`)
const EDITED_PLANS = 2
const AGENTS = 3
/** Faults come this far apart, up to three times as far. */
const GAP_MS = 2_000
/** Twice the minute within which a killed worker's jobs must be taken up, as they also have to run. */
const SETTLE_MS = 120_000
const LOG_CHARACTERS = 20_000

export interface FaultOptions {
  faults: number
  commands: number
  seed: string
}

export interface FaultFigures extends Verdict, Retries {
  faults: number
  acknowledged: number
  publishes: number
  stuckJobs: number
}

async function readHistory({ db, readBranches }: Site): Promise<History> {
  // Comments are logged under their plan too, but are no revision of it.
  const events = await db.auditEvent.findMany({ where: { revision: { not: null } }, orderBy: { revision: 'asc' } })
  return {
    plans: (await db.plan.findMany({ select: { state: true } })).map(({ state }) => planFromState(state)),
    events: events as unknown as StoredEvent[],
    comments: (await db.comment.findMany()).map(({ text }) => text),
    branches: await readBranches(),
  }
}

/** Jobs in the queue, and whatever waits for a job that is not. */
async function unfinishedWork(db: Database): Promise<string[]> {
  const jobs = await db.$queryRaw<{ name: string }[]>`
    SELECT concat_ws(': ', task_identifier, key, 'attempt ' || attempts, locked_by, last_error) AS name FROM graphile_worker.jobs`
  const fetching = await db.repository.findMany({ where: { status: { not: 'ready' } } })
  const plans = (await db.plan.findMany({ select: { state: true } })).map(({ state }) => planFromState(state))
  return [...[...jobs, ...fetching].map(({ name }) => name), ...plans.filter(isBusy).map(({ key }) => key)]
}

async function startCrew(site: Site, shift: Omit<Shift, 'workspace'>): Promise<Promise<void>[]> {
  const { db } = site
  const { slug, repositoryId, members } = await seedWorkspace(site, EDITED_PLANS * FIELDS.length)
  const [owner, teammate] = members
  if (!owner || !teammate) throw new Error('A crew needs two members.')
  const remote = { kind: 'https', location: site.remoteUrl, headCommit: null } as const
  await db.repository.update({ where: { id: repositoryId }, data: remote })
  await restartSync(db, repositoryId)
  if (!(await poll(() => db.repository.count({ where: { status: 'ready' } }).then(Boolean), SETTLE_MS)))
    throw new Error('The repository was not fetched.')

  const keyOf = (seat: number): string => `2024-01-01-00${1 + (seat % EDITED_PLANS)}`
  for (let seat = 0; seat < EDITED_PLANS; seat++)
    await storePlan(db, repositoryId, { ...makePlan('develop'), key: keyOf(seat), request: keyOf(seat), revision: 0 })
  const tokens = await Promise.all(Array.from({ length: AGENTS }, () => makeToken(db, owner, slug)))
  const own = { ...shift, workspace: slug }
  return [
    ...members.map((member, seat) => keepEditing(own, member, keyOf(seat), FIELDS[seat % FIELDS.length] ?? '')),
    ...tokens.map(({ secret }, seat) => keepPlanning(own, secret, teammate, seat)),
  ]
}

async function measure(site: Site, options: FaultOptions, report: (line: string) => void): Promise<FaultFigures> {
  const random = seeded(options.seed)
  const rounds = Array.from({ length: Math.ceil(options.faults / FAULT_KINDS.length) }, () =>
    shuffled(FAULT_KINDS, random),
  )
  const faults = rounds.flat().slice(0, options.faults)
  const promised: Shift['promised'] = []
  const ending = new AbortController()
  const retries = { retried500s: 0, otherRetries: 0 }
  const shift = { urls: site.instances.map(({ url }) => url), retries, promised, isOver: () => ending.signal.aborted }
  const working = Promise.all(await startCrew(site, shift))
  working.catch(() => ending.abort())

  try {
    for (const [index, kind] of faults.entries()) {
      await delay(GAP_MS * (1 + 2 * random()))
      if (shift.isOver()) break
      await site.revive()
      report(`${index + 1}: ${kind}, after ${promised.length} commands`)
      await site.inflict(kind, random())
    }
    await delay(GAP_MS)
    await site.revive()
    await poll(() => shift.isOver() || promised.length >= options.commands, Infinity)
  } finally {
    ending.abort()
  }
  await working

  await poll(async () => (await unfinishedWork(site.db)).length === 0, SETTLE_MS)
  const [stuck, history] = [await unfinishedWork(site.db), await readHistory(site)]
  for (const name of stuck) report(`Stuck: ${name}`)
  if (stuck.length > 0) report(`The worker’s log ends:\n${site.worker.log.slice(-LOG_CHARACTERS)}`)
  for (const kind of new Set(promised.map((fact) => fact.split(' ')[0])))
    report(`${kind}: ${promised.filter((fact) => fact.startsWith(`${kind} `)).length} acknowledged`)
  const publishes = promised.filter((fact) => fact.startsWith('publish ')).length
  return {
    faults: faults.length,
    acknowledged: promised.length,
    publishes,
    ...judge(promised, history),
    stuckJobs: stuck.length,
    ...retries,
  }
}

export async function runFaults(options: FaultOptions, report: (line: string) => void): Promise<FaultFigures> {
  const endings: (() => unknown)[] = []
  try {
    return await measure(await startSite((step) => endings.push(step)), options, report)
  } finally {
    for (const step of endings.reverse()) await step()
  }
}
