import { EventEmitter } from 'node:events'
import { Logger, runTaskList, type TaskList, type WorkerEvents, type WorkerPool } from 'graphile-worker'
import type pg from 'pg'
import { log } from '@/lib/server/core/log'

export interface QueueOptions {
  pool: pg.Pool
  concurrency: number
  taskList: TaskList
  /** How long running jobs get to finish, once the queue is stopping, before they are aborted. */
  finishMs: number
}

export interface Queue {
  current: () => WorkerPool
  /**
   * The library looks up its tasks once, and remembers a failure for good: if the database was away at that moment, it
   * never takes a job. This starts such a queue again.
   */
  restartIfStuck: () => void
  /** Settles if the queue stops, other than to be started again. */
  ended: Promise<void>
}

const logger = new Logger(() => (level, message) => {
  const levels = { error: 'error', warning: 'warn', info: 'debug', debug: 'trace' } as const
  log[levels[level]](message)
})

export function startQueue({ pool, concurrency, taskList, finishMs }: QueueOptions): Queue {
  let settle: (outcome: Promise<void>) => void
  const ended = new Promise<void>((resolve) => (settle = resolve))

  function start(): { workers: WorkerPool; isStuck: () => boolean } {
    let [hasFailed, hasAnswered] = [false, false]
    const events: WorkerEvents = new EventEmitter()
    events.once('worker:getJob:error', () => (hasFailed = true))
    events.once('worker:getJob:empty', () => (hasAnswered = true))
    events.once('job:start', () => (hasAnswered = true))
    const options = { concurrency, events, logger, noHandleSignals: true, gracefulShutdownAbortTimeout: finishMs }
    const workers = runTaskList(options, taskList, pool)
    const onEnd = (): void => {
      if (latest.workers === workers) settle(workers.promise)
    }
    workers.promise.then(onEnd, onEnd)
    return { workers, isStuck: () => hasFailed && !hasAnswered }
  }

  let latest = start()
  return {
    ended,
    current: () => latest.workers,
    restartIfStuck(): void {
      if (!latest.isStuck()) return
      log.warn('The job queue could not reach the database when it started, so it starts again.')
      void Promise.allSettled([latest.workers.gracefulShutdown()])
      latest = start()
    },
  }
}
