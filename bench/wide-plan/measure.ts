import { randomUUID } from 'node:crypto'
import { setTimeout as delay } from 'node:timers/promises'
import type { Cluster } from '@/bench/cluster/cluster'
import { fetchRead, sendCommand, signedInAt, type PlanAddress } from '@/bench/cluster/plan-page'
import { seedWorkspace } from '@/bench/cluster/seed'
import { callRest } from '@/bench/faults/client'
import { percentile } from '@/bench/live/tally'
import type { Fetcher } from '@/lib/client/live/hold-stream'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { planOfWidth } from './plans'

const [NARROW, WIDE] = [25, 250]
const WARM_UP_TICKS = 20
const TICKS = 80
const CLAIMS_AT_ONCE = 12
/** Idle and busy spells alternate, so that whatever else loads the machine weighs on both. */
const SPELLS = 6
const READS_A_SPELL = 25
const READ_PAUSE_MS = 10

interface Cost {
  ms: number
  bytes: number
}

export interface Measured {
  narrowTick: Cost
  wideTick: Cost
  idleReadMs: number
  busyReadMs: number
  /** Tasks that the agent completed during the busy reads. */
  agentTasks: number
  burstMs: number
  /** The slowest of the other member's reads while the claims of a burst were under way. */
  burstReadMs: number
}

const median = (values: number[]): number => percentile(values, 0.5)

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now()
  await work()
  return performance.now() - began
}

/** Ticks a task as the browser does. The bytes are those of the answer's body, before compression. */
async function tick(browser: Fetcher, address: PlanAddress, taskId: string): Promise<Cost> {
  let bytes = Promise.resolve(0)
  const counting: Fetcher = async (path, init) => {
    const response = await browser(path, init)
    bytes = response
      .clone()
      .arrayBuffer()
      .then(({ byteLength }) => byteLength)
    return response
  }
  const command = { type: 'setTaskStatus', taskId, status: 'completed' } as const
  return { ms: await timed(() => sendCommand(counting, address, command, randomUUID())), bytes: await bytes }
}

export async function measureWidePlan(cluster: Cluster): Promise<Measured> {
  const { db, instances } = cluster
  const { url } = instances[0]
  const { slug: workspace, repositoryId, members } = await seedWorkspace(cluster, 2)
  const [owner, other] = members
  if (!owner || !other) throw new Error('The workspace needs two members.')
  async function add(width: number, number: number): Promise<PlanAddress> {
    const plan = planOfWidth(width, number)
    await storePlan(db, repositoryId, plan)
    return { workspace, key: plan.key, planId: plan.id }
  }
  const [narrow, wide, theirs] = [await add(NARROW, 1), await add(WIDE, 2), await add(NARROW, 3)]

  const browser = signedInAt(url, owner.cookie)
  const ticks: [Cost, Cost][] = []
  for (let number = 1; number <= WARM_UP_TICKS + TICKS; number++)
    ticks.push([await tick(browser, narrow, `task-${number}`), await tick(browser, wide, `task-${number}`)])
  const costOf = (side: 0 | 1): Cost => {
    const costs = ticks.slice(WARM_UP_TICKS).map((pair) => pair[side])
    return { ms: median(costs.map(({ ms }) => ms)), bytes: median(costs.map(({ bytes }) => bytes)) }
  }

  const newToken = async (): Promise<string> => (await makeToken(db, owner, workspace)).secret
  const rest = (token: string, method: 'POST' | 'PATCH', path: string, body = {}): Promise<unknown> =>
    callRest(url, token, { method, path: `/plans/${path}`, body, idempotencyKey: randomUUID() })
  const claim = async (token: string, { key }: PlanAddress): Promise<string> =>
    ((await rest(token, 'POST', `${key}/claims`)) as { id: string }).id
  async function readsWhile(goesOn: (count: number) => boolean): Promise<number[]> {
    const times: number[] = []
    while (goesOn(times.length)) {
      times.push(await timed(() => fetchRead(signedInAt(url, other?.cookie ?? ''), 'plan', theirs)))
      await delay(READ_PAUSE_MS)
    }
    return times
  }

  const spell = (): Promise<number[]> => readsWhile((count) => count < READS_A_SPELL)
  const reads = { idle: [] as number[], busy: [] as number[] }
  let agentTasks = 0
  await spell()
  for (let round = 0; round < SPELLS; round++) {
    reads.idle.push(...(await spell()))
    const [token, over] = [await newToken(), new AbortController()]
    async function work(): Promise<void> {
      for (; !over.signal.aborted; agentTasks++)
        await rest(token, 'PATCH', `${wide.key}/tasks/${await claim(token, wide)}`, { status: 'completed' })
    }
    const [busy] = await Promise.all([spell().finally(() => over.abort()), work()])
    reads.busy.push(...busy)
  }
  const completed = (await loadPlan(db, wide.planId))?.plan.tasks.filter(({ status }) => status === 'completed').length
  if (completed !== ticks.length + agentTasks) throw new Error('The wide plan does not hold every tick that was sent.')

  const untouched = await add(WIDE, 4)
  const tokens = await Promise.all(Array.from({ length: CLAIMS_AT_ONCE }, newToken))
  const [claimed, done] = [new Set<string>(), new AbortController()]
  const burst = timed(() => Promise.all(tokens.map(async (token) => claimed.add(await claim(token, untouched)))))
  const [burstMs, burstReads] = await Promise.all([
    burst.finally(() => done.abort()),
    readsWhile(() => !done.signal.aborted),
  ])
  if (claimed.size !== CLAIMS_AT_ONCE) throw new Error('Two claims got the same task.')
  return {
    narrowTick: costOf(0),
    wideTick: costOf(1),
    idleReadMs: median(reads.idle),
    busyReadMs: median(reads.busy),
    agentTasks,
    burstMs,
    burstReadMs: Math.max(...burstReads),
  }
}
