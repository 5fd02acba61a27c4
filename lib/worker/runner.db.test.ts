import { fork } from 'node:child_process'
import { once } from 'node:events'
import type { Task } from 'graphile-worker'
import { expect, onTestFinished, vi } from 'vitest'
import type { Database } from '@/lib/server/core/database/client'
import { checkHealth } from '@/lib/server/monitoring/health'
import { log } from '@/lib/server/core/log'
import { test as base } from '@/lib/server/testing/database'
import { recoverAbandonedJobs } from './job-recovery'
import { startRunner, type Runner } from './runner'

const test = base.extend<{ run: (work: Task, onTick?: () => Promise<void>) => Runner }>({
  run: async ({ db, databaseUrl }, provide) => {
    const stops: (() => Promise<void>)[] = []
    await provide((work, onTick = async () => {}) => {
      const runner = startRunner({ db, databaseUrl, concurrency: 3, taskList: { work }, onTick })
      let stopped: Promise<void> | undefined
      const stop = () => (stopped ??= runner.stop())
      stops.push(stop)
      return { ...runner, stop }
    })
    await Promise.all(stops.map((stop) => stop()))
  },
})

const eventually = <T>(ask: () => T) => expect.poll(ask, { timeout: 50_000 })
const addJob = (db: Database) => db.$executeRaw`SELECT graphile_worker.add_job('work', max_attempts => 1)`
const jobs = (db: Database) =>
  db.$queryRaw`SELECT attempts::int, locked_by IS NOT NULL AS locked, last_error FROM graphile_worker.jobs`

/** Moves every lock and heartbeat into the past, in place of waiting. */
async function letPass(db: Database, seconds: number) {
  await db.$executeRaw`UPDATE graphile_worker._private_jobs SET locked_at = locked_at - make_interval(secs => ${seconds})`
  await db.$executeRaw`UPDATE "WorkerHeartbeat" SET "seenAt" = "seenAt" - make_interval(secs => ${seconds})`
}

async function killWorkerMidJob(databaseUrl: string) {
  const worker = fork('lib/worker/testing/stuck-worker.ts', [databaseUrl], { execArgv: ['--import', 'tsx'] })
  await once(worker, 'message')
  worker.kill('SIGKILL')
  await once(worker, 'exit')
}

test('runs several jobs at once', async ({ db, run }) => {
  const finish: (() => void)[] = []
  run(() => new Promise<void>((resolve) => finish.push(resolve)))
  await Promise.all([addJob(db), addJob(db), addJob(db)])
  await eventually(() => finish).toHaveLength(3)
  for (const resolve of finish) resolve()
  await eventually(() => jobs(db)).toEqual([])
})

test('is healthy from its start to its stop, and ticks at once', async ({ db, run }) => {
  expect(await checkHealth(db)).toEqual({ ready: false, database: 'ready', worker: 'not running' })
  const onTick = vi.fn(async () => {})
  const runner = run(() => {}, onTick)
  await eventually(() => checkHealth(db)).toEqual({ ready: true, database: 'ready', worker: 'ready' })
  expect(onTick).toHaveBeenCalledOnce()
  await runner.stop()
  expect((await checkHealth(db)).worker).toBe('not running')
})

test("takes up a killed worker's job once that worker has been silent for half a minute", async ({
  db,
  databaseUrl,
  run,
}) => {
  await addJob(db)
  await killWorkerMidJob(databaseUrl)
  expect(await recoverAbandonedJobs(db)).toBe(0)

  await letPass(db, 31)
  expect((await checkHealth(db)).worker).toBe('not running')
  const work = vi.fn()
  run(work)
  await eventually(() => jobs(db)).toEqual([])
  expect(work).toHaveBeenCalledOnce()
  expect(await db.workerHeartbeat.count()).toBe(1)
})

test('a job that keeps killing its worker runs out of attempts', async ({ db, databaseUrl }) => {
  await addJob(db)
  for (const attempts of [0, 1]) {
    await killWorkerMidJob(databaseUrl)
    await letPass(db, 31)
    expect(await recoverAbandonedJobs(db)).toBe(1)
    expect(await jobs(db)).toMatchObject([{ attempts, locked: false }])
  }
})

test("leaves a live worker's job alone however long it takes", async ({ db, run }) => {
  await addJob(db)
  run((_, { abortPromise }) => abortPromise)
  await eventually(() => jobs(db)).toMatchObject([{ locked: true }])
  await eventually(() => db.workerHeartbeat.count()).toBe(1)
  await db.$executeRaw`UPDATE graphile_worker._private_jobs SET locked_at = now() - interval '1 hour'`
  // The second heartbeat from now comes after a whole search for lost jobs.
  for (let beat = 0; beat < 2; beat++) {
    const { seenAt } = await db.workerHeartbeat.findFirstOrThrow()
    await eventually(() => db.workerHeartbeat.count({ where: { seenAt: { gt: new Date(+seenAt + 1000) } } })).toBe(1)
  }
  expect(await jobs(db)).toEqual([{ attempts: 1, locked: true, last_error: null }])
})

test('takes up a job that is locked in its name but never reached it', async ({ db, run }) => {
  const work = vi.fn()
  run(work)
  const { id } = await vi.waitFor(() => db.workerHeartbeat.findFirstOrThrow(), 30_000)
  await db.$transaction([
    addJob(db),
    db.$executeRaw`UPDATE graphile_worker._private_jobs SET locked_by = ${id}, locked_at = now() - interval '1 minute'`,
  ])
  await eventually(() => work.mock.calls).toHaveLength(1)
})

test('stopping hands jobs back unspent, whether or not they heed the abort', async ({ db, run }) => {
  const work = vi
    .fn<Task>()
    .mockImplementationOnce((_, { abortPromise }) => abortPromise)
    .mockImplementationOnce(() => new Promise<void>(() => {}))
  await Promise.all([addJob(db), addJob(db)])
  const runner = run(work)
  await eventually(() => work.mock.calls).toHaveLength(2)
  await runner.stop()
  const handedBack = { attempts: 0, locked: false, last_error: null }
  expect(await jobs(db)).toEqual([handedBack, handedBack])
})

test('goes on working after its connections are cut', async ({ db, run }) => {
  const work = vi.fn()
  run(work)
  await addJob(db)
  await eventually(() => jobs(db)).toEqual([])
  await db.$executeRaw`
    SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()`
  await vi.waitFor(() => addJob(db), 10_000)
  await eventually(() => work.mock.calls).toHaveLength(2)
})

test('takes jobs although the database failed it at its start', async ({ db, run }) => {
  await db.$executeRaw`ALTER TABLE graphile_worker._private_tasks RENAME TO away`
  const trace = vi.spyOn(log, 'trace')
  const work = vi.fn()
  run(work)
  await eventually(() => trace.mock.calls.join()).toContain('Failed to acquire job')
  await db.$executeRaw`ALTER TABLE graphile_worker.away RENAME TO _private_tasks`
  await addJob(db)
  await eventually(() => work).toHaveBeenCalledOnce()
})

test('outlives a failure to record that a job has ended', async ({ db, databaseUrl }) => {
  await db.$executeRawUnsafe(`
    CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); END';
    CREATE TRIGGER cut BEFORE DELETE ON graphile_worker._private_jobs EXECUTE FUNCTION cut();
    SELECT graphile_worker.add_job('quick')`)
  const worker = fork('lib/worker/testing/stuck-worker.ts', [databaseUrl], {
    execArgv: ['--import', 'tsx'],
    env: { ...process.env, GROUNDPLAN_LOG_LEVEL: 'error' },
    silent: true,
  })
  onTestFinished(() => void worker.kill('SIGKILL'))
  await Promise.race([once(worker.stdout, 'data'), once(worker, 'exit')])
  expect(worker.exitCode).toBeNull()
  await addJob(db)
  expect((await Promise.race([once(worker, 'message'), once(worker, 'exit')]))[0]).toBe('started')
  expect(await jobs(db)).toMatchObject([{ locked: true }, { locked: true }])
})
