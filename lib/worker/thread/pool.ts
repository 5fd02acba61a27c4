import type { Worker } from 'node:worker_threads'
import { threadLimits } from './memory'
import { startWorker, Thread } from './thread'

export interface PoolLimits {
  /** Further work waits its turn. */
  threads: number
  /** How many stay warm with nothing to do, and for how long. */
  idleThreads: number
  idleMs: number
}

interface Idle {
  thread: Thread
  /** What it last worked on, and so still has open. */
  key: string
  timer: NodeJS.Timeout
}

/** Lends threads, preferring the one that last worked on the same repository. */
export class ThreadPool {
  /** Longest idle first. */
  private idle: Idle[] = []
  private busy = 0
  private readonly waiting = new Set<() => void>()

  constructor(
    private readonly start: () => Worker,
    private readonly limits: PoolLimits,
  ) {}

  async use<Value>(
    key: string,
    signal: AbortSignal | undefined,
    work: (thread: Thread) => Promise<Value>,
  ): Promise<Value> {
    await this.takeTurn(signal)
    let thread: Thread | undefined
    try {
      thread = this.takeIdle(key) ?? new Thread(this.start())
      return await work(thread)
    } finally {
      if (thread?.alive) this.keepWarm(thread, key)
      this.passTurn()
    }
  }

  private async takeTurn(signal: AbortSignal | undefined): Promise<void> {
    signal?.throwIfAborted()
    if (this.busy < this.limits.threads) {
      this.busy += 1
      return
    }
    await new Promise<void>((resolve, reject) => {
      const giveUp = (): void => {
        this.waiting.delete(wake)
        reject(signal?.reason as Error)
      }
      const wake = (): void => {
        signal?.removeEventListener('abort', giveUp)
        resolve()
      }
      signal?.addEventListener('abort', giveUp, { once: true })
      this.waiting.add(wake)
    })
  }

  private passTurn(): void {
    const [next] = this.waiting
    if (next) this.waiting.delete(next)
    else this.busy -= 1
    next?.()
  }

  private takeIdle(key: string): Thread | undefined {
    const usable = this.idle.filter(({ thread }) => thread.alive)
    const chosen = usable.findLast((idle) => idle.key === key) ?? usable[0]
    if (chosen) this.forget(chosen)
    return chosen?.thread
  }

  private keepWarm(thread: Thread, key: string): void {
    const idle: Idle = { thread, key, timer: setTimeout(() => this.retire(idle), this.limits.idleMs).unref() }
    this.idle.push(idle)
    const [longestIdle] = this.idle
    if (longestIdle && this.idle.length > this.limits.idleThreads) this.retire(longestIdle)
  }

  private retire(idle: Idle): void {
    this.forget(idle)
    void idle.thread.stop()
  }

  private forget(idle: Idle): void {
    clearTimeout(idle.timer)
    this.idle = this.idle.filter((other) => other !== idle)
  }
}

export const threads = new ThreadPool(startWorker, {
  threads: 4,
  idleThreads: threadLimits ? 1 : 2,
  idleMs: 30 * 60_000,
})
