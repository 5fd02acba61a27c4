import { parentPort, threadId } from 'node:worker_threads'

// Stands in for main.ts: it can spin without ever yielding, or die.
parentPort.on('message', ({ input }) => {
  if (input.counter) {
    parentPort.postMessage({ type: 'progress', value: 'spinning' })
    for (;;) Atomics.add(input.counter, 0, 1)
  }
  if (input.crash) throw new Error('Out of luck')
  parentPort.postMessage({ type: 'done', value: threadId })
})
