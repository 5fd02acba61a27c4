import type { ResourceLimits } from 'node:worker_threads'

/** What the launcher, the web server, the database and the worker itself may need beside a thread. */
const OTHERS_MB = 910
const SMALLEST_HEAP_MB = 180
/** From here on, Node's own limit is the tighter. */
const LARGEST_HEAP_MB = 2_000

/** Its message is fit to show. */
export class OutOfMemory extends Error {
  override readonly name = 'OutOfMemory'

  constructor() {
    super('This repository needs more memory than the worker has. Give it more, or choose a smaller repository.')
  }
}

/**
 * In a container, a thread must run out of memory before the container does: the kernel would end the whole worker, with
 * every other job in it. `capBytes` is 0 or huge where there is no cap.
 */
export function limitsUnder(capBytes: number): ResourceLimits | undefined {
  const heapMb = Math.max(SMALLEST_HEAP_MB, Math.round(capBytes / 1e6) - OTHERS_MB)
  if (!capBytes || heapMb >= LARGEST_HEAP_MB) return undefined
  return { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: 16 }
}

export const threadLimits = limitsUnder(process.constrainedMemory())
