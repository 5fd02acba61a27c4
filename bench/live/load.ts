import { randomUUID } from 'node:crypto'
import { setTimeout as delay } from 'node:timers/promises'
import type { Cluster } from '@/bench/cluster/cluster'
import { fetchRead, PlanPage, sendCommand, signedInAt, type PlanAddress } from '@/bench/cluster/plan-page'
import type { Seeded } from '@/bench/cluster/seed'
import { seeded } from '@/bench/random'
import { poll } from '@/lib/cli/poll'
import type { Fetcher } from '@/lib/client/live/hold-stream'
import { applyPatch } from '@/lib/engine/live/patch'
import type { CommandInput } from '@/lib/engine/plan/decide'
import { versionOf } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { percentile, tally, type Stored, type Tally, type Write } from './tally'

export const CLIENTS_A_PLAN = 10
const FIELD = 'design.approach'
/** One write in this many is sent again to another instance, as after an answer that was lost. */
const REPEAT_EVERY = 10
const SETTLE_MS = 60_000
const CATCH_UP_MS = 10_000

export interface LoadResult extends Omit<Tally, 'visibleMs'> {
  writes: number
  /** Reads that pages fetched while the writing went on. */
  fetches: number
  idleP95: number
  replyP95: number
  visibleP95: number
}

interface Writer {
  page: PlanPage
  elsewhere: Fetcher
}

function editOf(plan: Plan | undefined): CommandInput & { type: 'edit'; value: string } {
  if (!plan) throw new Error('A page has no plan to edit.')
  const value = `Write each queued export to disk, and read them back at start. ${randomUUID()}`
  return { type: 'edit', field: FIELD, value, version: versionOf(plan, FIELD) }
}

async function write({ page, elsewhere }: Writer, repeat: boolean): Promise<Write> {
  const [edit, idempotencyKey] = [editOf(page.plan), randomUUID()]
  const sentAt = performance.now()
  await page.send(edit, idempotencyKey)
  const answeredAt = performance.now()
  if (repeat) await sendCommand(elsewhere, page.address, edit, idempotencyKey)
  return { planId: page.address.planId, text: edit.value, sentAt, answeredAt, by: page }
}

/** Each write falls at a random moment of its second, so that writers do collide. */
async function writeFor(seconds: number, writer: Writer, number: number): Promise<Write[]> {
  const [random, start] = [seeded(`writer ${number}`), performance.now()]
  const writes: Write[] = []
  for (let second = 0; second < seconds; second++) {
    await delay(Math.max(0, start + (second + random()) * 1_000 - performance.now()))
    writes.push(await write(writer, (second + number) % REPEAT_EVERY === 0))
  }
  return writes
}

/** The same edits one at a time, with no page open. */
async function idleReplies(writers: { fetcher: Fetcher; address: PlanAddress }[], rounds: number): Promise<number[]> {
  const replies: number[] = []
  for (const { fetcher, address } of writers) {
    let { plan } = await fetchRead(fetcher, 'plan', address)
    for (let round = 0; round < rounds; round++) {
      const sentAt = performance.now()
      const { patch } = await sendCommand(fetcher, address, editOf(plan), randomUUID())
      replies.push(performance.now() - sentAt)
      plan = applyPatch(plan, patch)
    }
  }
  return replies
}

async function readStored({ db }: Cluster, fetcher: Fetcher, addresses: PlanAddress[]): Promise<Stored> {
  const events = await db.auditEvent.findMany({ where: { type: 'plan.edited' }, select: { details: true } })
  const reads = await Promise.all(addresses.map((address) => fetchRead(fetcher, 'plan', address)))
  return {
    edits: events.map(({ details }) => (details as { after: string }).after),
    plans: new Map(reads.map(({ plan }) => [plan.id, plan])),
  }
}

/** Ten members a plan, spread over the instances, with the first of each ten writing once a second. */
export async function measureLoad(cluster: Cluster, { slug, members }: Seeded, seconds: number): Promise<LoadResult> {
  const { db, instances } = cluster
  const take = members.length / CLIENTS_A_PLAN
  const rows = await db.plan.findMany({ where: { phase: 'develop' }, take, select: { id: true, key: true } })
  if (rows.length < take) throw new Error('There are too few plans for this many clients. Raise --plans.')
  const addresses = rows.map(({ id, key }) => ({ workspace: slug, key, planId: id }))
  const seats = addresses.flatMap((address, number) =>
    members.slice(number * CLIENTS_A_PLAN, (number + 1) * CLIENTS_A_PLAN).map(({ cookie }, seat) => {
      const at = (turn: number): Fetcher => signedInAt((instances[turn % instances.length] ?? instances[0]).url, cookie)
      return { address, writes: seat === 0, fetcher: at(number + seat), elsewhere: at(number + seat + 1) }
    }),
  )
  const writing = seats.filter(({ writes }) => writes)
  // The first round only warms the instances up: cold code would make the idle figure easy to match.
  await idleReplies(writing, seconds)
  const idle = await idleReplies(writing, seconds)

  const pages: PlanPage[] = []
  try {
    const writers: Writer[] = []
    for (const { fetcher, address, writes, elsewhere } of seats) {
      const page = new PlanPage(fetcher, address, writes ? FIELD : null)
      pages.push(page)
      if (writes) writers.push({ page, elsewhere })
      if (!(await poll(() => page.isSettled, SETTLE_MS))) throw new Error('A page did not finish loading.')
    }
    const fetchesSoFar = (): number => pages.reduce((sum, { fetches }) => sum + fetches, 0)
    const fetchesBefore = fetchesSoFar()
    const writes = (await Promise.all(writers.map((writer, number) => writeFor(seconds, writer, number)))).flat()

    const stored = await readStored(cluster, signedInAt(instances[0].url, members[0]?.cookie ?? ''), addresses)
    await poll(() => tally([], pages, stored).diverged === 0, CATCH_UP_MS)
    const { visibleMs, ...counts } = tally(writes, pages, stored)
    const replies = writes.map(({ sentAt, answeredAt }) => answeredAt - sentAt)
    return {
      ...counts,
      writes: writes.length,
      fetches: fetchesSoFar() - fetchesBefore,
      idleP95: percentile(idle, 0.95),
      replyP95: percentile(replies, 0.95),
      visibleP95: percentile(visibleMs, 0.95),
    }
  } finally {
    for (const page of pages) page.close()
  }
}
