import { describe, expect, onTestFinished } from 'vitest'
import type { Evidence } from '@/lib/engine/gates/evidence'
import { after, makeArtifacts, makeDesign, makePlan } from '@/lib/engine/testing/make-plan'
import { EXPORT_PROBLEM, unit } from '@/lib/grounding/testing/shop'
import { EMPTY_ROOT } from '@/lib/repo/remote/empty-root'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import type { Database } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { startSearchServer } from '@/lib/server/providers/testing/search-server'
import { test } from '@/lib/server/testing/database'
import { runGate } from './run-gate'
import { NO_SHUTDOWN, storeShopPlan } from './testing/stored-plan'

const PATIENTLY = { timeout: 30_000 }

/** A plan that has just asked to leave `gate`. */
async function atGate(db: Database, gate: 'develop' | 'deliver', row = {}, intent: 'modify' | 'create' = 'modify') {
  const scope = { ...makeArtifacts().scope, problem: EXPORT_PROBLEM }
  const units = [
    unit(1, [[intent, 'src/export/queue.ts']], {
      goal: 'No export is lost.',
      criteria: [{ id: 'c1', text: 'A failed export is retried' }],
    }),
  ]
  const design = { ...makeDesign(units), approach: 'Retry, then tell Stripe.' }
  const plan = after(makePlan(gate, { scope, design }), { type: 'advance', from: gate })
  const stored = await storeShopPlan(db, plan, row)
  const job = { name: 'run-gate' as const, planId: plan.id, gate, runId: plan.gates[gate].run.id }
  return {
    ...stored,
    plan,
    job,
    run: (settings = {}, signal = NO_SHUTDOWN) =>
      runGate(db, job, signal, { ...environment(), timeLimitFactor: 10, ...settings }),
    gate: async () => (await stored.current()).gates[gate],
    evidence: async () =>
      (await db.groundingRun.findUniqueOrThrow({ where: { id: job.runId } })).evidence as unknown as Evidence,
  }
}

async function searchServer({ silent = false } = {}) {
  const server = await startSearchServer()
  onTestFinished(server.stop)
  if (silent) server.instead = () => undefined
  return server
}

test('a run stores its evidence and citations, once however often it is run', async ({ db }) => {
  const { run, current, evidence, headCommit } = await atGate(db, 'deliver')
  const { url } = await searchServer()
  await Promise.all([run({ searxngUrl: url }), run({ searxngUrl: url })])
  const checked = await current()
  expect(checked.gates.deliver).toMatchObject({ status: 'checked', last: { confidence: 'HIGH', commit: headCommit } })
  expect(checked.citations).toMatchObject([{ unitId: 'u1', path: 'src/export/queue.ts', commit: headCommit }])
  expect(await evidence()).toMatchObject({
    tier: 'full',
    web: [{ title: 'Accept a payment' }, {}],
    impact: { total: { planned: 1 } },
  })
  await run()
  expect(await current()).toEqual(checked)
})

test('history holds the earlier plans of this workspace, and no others', async ({ db }) => {
  const { run, store, plan, evidence } = await atGate(db, 'deliver')
  const other = (key: string) => ({ ...plan, id: key, key, createdAt: `${key.slice(0, 10)}T10:00:00.000Z` })
  await store(other('2027-01-01-001'))
  await store(other('2027-01-09-001'))
  await storeShopPlan(db, other('2027-01-02-001'))
  await run()
  expect((await evidence()).plans.map(({ key }) => key)).toEqual(['2027-01-01-001'])
})

test('at the hard limit the work stops, and what was found is reported', async ({ db }) => {
  const { run, evidence } = await atGate(db, 'develop')
  const server = await searchServer({ silent: true })
  await run({ searxngUrl: server.url, timeLimitFactor: 0.4 })
  const { verdict, sources, files } = await evidence()
  expect(verdict).toMatchObject({ confidence: 'MEDIUM', timedOut: true, degraded: true })
  expect(sources.map(({ status }) => status)).toEqual(['used', 'skipped', 'failed'])
  expect(files).not.toEqual([])
  await expect.poll(() => server.requests[0].closed, PATIENTLY).toBe(true)
})

test('skipping a gate stops its run, which reports nothing', async ({ db }) => {
  const { run, gate, command } = await atGate(db, 'develop')
  const server = await searchServer({ silent: true })
  const running = run({ searxngUrl: server.url })
  await expect.poll(() => server.requests.length, PATIENTLY).toBe(1)
  expect((await gate()).run.step).toBe('checking')
  await command({ type: 'skipGate', gate: 'develop' })
  await running
  expect((await gate()).status).toBe('skipped')
  expect(await db.groundingRun.count()).toBe(0)
})

test('a shutdown leaves the run to the next worker', async ({ db }) => {
  const { run, gate } = await atGate(db, 'develop')
  const server = await searchServer({ silent: true })
  const shutdown = new AbortController()
  server.instead = () => shutdown.abort(new Error('Stopping'))
  await expect(run({ searxngUrl: server.url }, shutdown.signal)).rejects.toThrow('Stopping')
  expect((await gate()).status).toBe('running')
  await run()
  expect((await gate()).status).toBe('checked')
})

test('a repository that cannot be read is a LOW result that says why', async ({ db }) => {
  const { run, evidence, shop } = await atGate(db, 'deliver')
  await shop.dispose()
  await run()
  const { verdict, sources } = await evidence()
  expect(verdict).toMatchObject({ confidence: 'LOW', commit: null, allSourcesFailed: true })
  expect(sources[0]).toMatchObject({ status: 'failed', reason: expect.stringMatching(/folder/i) })
})

describe('before the first index', () => {
  test('the run waits in the queue, not in a worker', async ({ db }) => {
    const { run, gate, job, repositoryId, headCommit } = await atGate(db, 'develop', {
      headCommit: null,
      status: 'indexing',
    })
    await run()
    expect((await gate()).run.step).toBe('preparing')
    expect(await db.$queryRaw`SELECT key FROM graphile_worker.jobs WHERE run_at > created_at`).toEqual([
      { key: JSON.stringify(job) },
    ])
    await db.repository.update({ where: { id: repositoryId }, data: { headCommit, status: 'ready' } })
    await run()
    expect((await gate()).status).toBe('checked')
  })

  test('a failed fetch ends the wait with its own message', async ({ db }) => {
    const { run, evidence } = await atGate(db, 'develop', {
      headCommit: null,
      status: 'failed',
      error: 'The token was refused.',
    })
    await run()
    expect((await evidence()).sources[0].reason).toBe('The token was refused.')
  })
})

test('a repository with no commits is new ground', async ({ db }) => {
  const empty = await makeRepository()
  onTestFinished(empty.dispose)
  const { run, evidence } = await atGate(db, 'deliver', { location: empty.dir, headCommit: EMPTY_ROOT }, 'create')
  await run()
  expect((await evidence()).verdict).toMatchObject({ confidence: 'MEDIUM', newGround: true, degraded: false })
})
