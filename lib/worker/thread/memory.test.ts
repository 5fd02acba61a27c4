import { Worker } from 'node:worker_threads'
import { expect, test } from 'vitest'
import { limitsUnder, OutOfMemory } from './memory'
import { Thread } from './thread'

test.each([
  [0, undefined],
  [2 ** 63, undefined],
  [8e9, undefined],
  [2e9, 1090],
  [1e9, 180],
  [5e8, 180],
])('under a cap of %d bytes a thread’s heap ends at %s MB', (cap, heap) => {
  expect(limitsUnder(cap)?.maxOldGenerationSizeMb).toBe(heap)
})

test('a thread that outgrows its heap fails its call in plain words', async () => {
  const hoarder = 'const kept = []; for (;;) kept.push(new Array(1000).fill(0))'
  const thread = new Thread(new Worker(hoarder, { eval: true, resourceLimits: { maxOldGenerationSizeMb: 16 } }))
  await expect(thread.call('open', {} as never)).rejects.toThrow(OutOfMemory)
})
