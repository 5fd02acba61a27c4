import { setTimeout as delay } from 'node:timers/promises'
import type { Task, TaskList } from 'graphile-worker'
import pg from 'pg'
import type { Database } from '@/lib/server/core/database/client'
import { poolConfig } from '@/lib/server/core/database/connection'
import { log } from '@/lib/server/core/log'
import { BEAT_SECONDS, recordHeartbeat } from '@/lib/server/monitoring/health'
import { currentRequestId } from '@/lib/server/monitoring/request-id'
import { handBackJobs, recoverAbandonedJobs, releaseStrayJobs } from './job-recovery'
import { startQueue } from './queue'

/** Does the work now, and again after each pause until the signal aborts. A failure is logged and ends nothing. */
async function repeat(name: string, seconds: number, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  while (!signal.aborted) {
    try {
      await work()
    } catch (err) {
      log.error({ err }, `The worker's ${name} failed. It is tried again in ${seconds} seconds.`)
    }
    await delay(seconds * 1000, undefined, { signal }).catch(() => undefined)
  }
}

const TICK_SECONDS = 30
/** When stopping, jobs get this long to finish before they are aborted, and as long again to wind up. */
const FINISH_MS = 1500

interface RunnerOptions {
  db: Database
  databaseUrl: string
  concurrency: number
  taskList: TaskList
  onTick: (db: Database) => Promise<void>
}

export interface Runner {
  /** Settles if the queue stops by itself. */
  ended: Promise<void>
  /** Hands unfinished jobs back. The process must then exit, as their code may still be running. */
  stop: () => Promise<void>
}

function supervised(task: Task, running: Set<string>): Task {
  return async (payload, helpers) => {
    running.add(helpers.job.id)
    try {
      await currentRequestId.run(`job-${helpers.job.id}`, () => task(payload, helpers))
    } catch (error) {
      // A job that shutdown cut short has not failed. It stays locked, out of the queue's sight, to be handed back.
      if (helpers.abortSignal.aborted) await new Promise(() => undefined)
      throw error
    } finally {
      running.delete(helpers.job.id)
    }
  }
}

function openPool(connectionString: string, max: number): pg.Pool {
  const onError = (err: Error): void => log.warn({ err: err.message }, 'The job queue lost a database connection.')
  return new pg.Pool(poolConfig(connectionString, { max })).on('error', onError)
}

/**
 * The queue does not await the statement that records a job's end, so losing the database just then would end the
 * process and every other job in it. The job stays locked instead, and is run again as a stray.
 */
function outliveRejection(err: unknown): void {
  log.error({ err }, 'Work that nothing waited for has failed.')
}

export function startRunner({ db, databaseUrl, concurrency, taskList, onTick }: RunnerOptions): Runner {
  // One connection more than the jobs need listens for new ones, which is what makes pick-up immediate.
  const pool = openPool(databaseUrl, concurrency + 1)
  process.on('unhandledRejection', outliveRejection)
  const running = new Set<string>()
  const tasks = Object.entries(taskList).map(([name, task]) => [name, task && supervised(task, running)] as const)
  const queue = startQueue({ pool, concurrency, taskList: Object.fromEntries(tasks), finishMs: FINISH_MS })

  const stopping = new AbortController()
  const beating = repeat('heartbeat', BEAT_SECONDS, stopping.signal, async () => {
    queue.restartIfStuck()
    const { id } = queue.current()
    await recordHeartbeat(db, id)
    const jobs = (await recoverAbandonedJobs(db)) + (await releaseStrayJobs(db, id, [...running]))
    if (jobs === 0) return
    log.warn({ jobs }, 'Taking up jobs that were left locked.')
    queue.current().nudge(jobs)
  })
  const ticking = repeat('scheduled work', TICK_SECONDS, stopping.signal, () => onTick(db))

  async function stop(): Promise<void> {
    stopping.abort()
    const finished = Promise.allSettled([queue.current().gracefulShutdown(), beating, ticking])
    await Promise.race([finished, delay(2 * FINISH_MS)])
    // Ending the pool waits for the queue to record the jobs that did finish.
    await Promise.race([pool.end(), delay(FINISH_MS)])
    await handBackJobs(db, queue.current().id)
    process.off('unhandledRejection', outliveRejection)
  }

  return { ended: queue.ended, stop }
}
