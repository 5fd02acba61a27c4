import { Worker } from 'node:worker_threads'
import { Refused } from '@/lib/engine/refusal'
import { GitError } from '@/lib/repo/git/git-error'
import { OutOfMemory, threadLimits } from './memory'
import type { CallMessage, CallName, Calls, Reply } from './protocol'

export interface CallOptions<Name extends CallName> {
  onProgress?: (progress: Calls[Name]['progress']) => void
  /** Terminates the thread. The call rejects with the signal's reason once the thread is gone. */
  signal?: AbortSignal
}

/** Starts the bundle that lies beside the worker's, or the TypeScript itself where nothing is bundled, as in tests. */
export function startWorker(): Worker {
  if (!import.meta.url.endsWith('.ts'))
    return new Worker(new URL('./thread.mjs', import.meta.url), { resourceLimits: threadLimits })
  const main = JSON.stringify(new URL('./main.ts', import.meta.url).href)
  return new Worker(`import('tsx/esm/api').then((tsx) => { tsx.register(); return import(${main}) })`, { eval: true })
}

/** One worker thread, doing one call at a time. */
export class Thread {
  alive = true
  private failure: Error | undefined

  constructor(private readonly worker: Worker) {
    worker.on('error', (error: NodeJS.ErrnoException) => {
      this.alive = false
      this.failure = error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new OutOfMemory() : error
    })
    worker.on('exit', () => (this.alive = false))
    worker.unref()
  }

  async call<Name extends CallName>(
    name: Name,
    input: Calls[Name]['input'],
    { onProgress, signal }: CallOptions<Name> = {},
  ): Promise<Calls[Name]['output']> {
    signal?.throwIfAborted()
    const ended = (): Error => this.failure ?? new Error('The thread ended before it answered.')
    if (!this.alive) throw ended()

    const stop = (): void => void this.stop()
    signal?.addEventListener('abort', stop)
    this.worker.ref()
    const listeners: { message?: (reply: Reply<Name>) => void; exit?: () => void } = {}
    try {
      return await new Promise((resolve, reject) => {
        listeners.exit = () => reject(signal?.aborted ? (signal.reason as Error) : ended())
        listeners.message = (reply) => {
          if (signal?.aborted) return
          if (reply.type === 'progress') onProgress?.(reply.value)
          else if (reply.type === 'done') resolve(reply.value)
          else if (reply.refusal) reject(new Refused(reply.refusal))
          else reject(reply.git ? new GitError(reply.git.kind, reply.error.message, reply.git.stderr) : reply.error)
        }
        this.worker.on('message', listeners.message).on('exit', listeners.exit)
        this.worker.postMessage({ name, input } satisfies CallMessage<Name>)
      })
    } finally {
      signal?.removeEventListener('abort', stop)
      if (listeners.message) this.worker.off('message', listeners.message)
      if (listeners.exit) this.worker.off('exit', listeners.exit)
      this.worker.unref()
    }
  }

  async stop(): Promise<void> {
    this.alive = false
    await this.worker.terminate()
  }
}
