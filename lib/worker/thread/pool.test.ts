import { Worker } from 'node:worker_threads'
import { expect, onTestFinished, test } from 'vitest'
import { ThreadPool } from './pool'

function makePool(limits = {}) {
  const workers: Worker[] = []
  const start = () => workers[workers.push(new Worker(new URL('./testing/busy-thread.mjs', import.meta.url))) - 1]
  const pool = new ThreadPool(start, { threads: 2, idleThreads: 2, idleMs: 60_000, ...limits })
  onTestFinished(async () => void (await Promise.all(workers.map((worker) => worker.terminate()))))
  const ask = (key: string, input = {}, options: { signal?: AbortSignal; onProgress?: () => void } = {}) =>
    pool.use(key, options.signal, (thread) => thread.call('open', input as never, options))
  return { ask, workers, living: () => workers.filter(({ threadId }) => threadId !== -1).length }
}
const spin = () => ({ counter: new Int32Array(new SharedArrayBuffer(4)) })

test('a repository goes back to the thread that has it open', async () => {
  const { ask } = makePool()
  const [a, b] = await Promise.all([ask('a'), ask('b')])
  expect(a).not.toBe(b)
  expect([await ask('b'), await ask('b'), await ask('a')]).toEqual([b, b, a])
})

test('work beyond the bound waits its turn', async () => {
  const { ask, workers } = makePool()
  await Promise.all(['a', 'b', 'c', 'd', 'e'].map((key) => ask(key)))
  expect(workers).toHaveLength(2)
})

test('an abort ends a thread that never yields, and frees its place', async () => {
  const { ask, living } = makePool({ threads: 1 })
  const stop = new AbortController()
  await expect(
    ask('a', spin(), { signal: stop.signal, onProgress: () => stop.abort(new Error('Enough')) }),
  ).rejects.toThrow('Enough')
  expect(living()).toBe(0)
  await expect(ask('a')).resolves.toEqual(expect.any(Number))
})

test('work that is aborted while it waits never starts, and holds nobody up', async () => {
  const { ask, workers } = makePool({ threads: 1 })
  const [first, second] = [new AbortController(), new AbortController()]
  const running = ask('a', spin(), { signal: first.signal })
  const waiting = ask('b', spin(), { signal: second.signal })
  const last = ask('c')
  second.abort(new Error('Never mind'))
  await expect(waiting).rejects.toThrow('Never mind')
  first.abort(new Error('Enough'))
  await expect(running).rejects.toThrow('Enough')
  await last
  expect(workers).toHaveLength(2)
})

test('a thread that dies fails its own call and no later one', async () => {
  const { ask } = makePool({ threads: 1 })
  await expect(ask('a', { crash: true })).rejects.toThrow('Out of luck')
  await expect(ask('a')).resolves.toEqual(expect.any(Number))
})

test.each([
  [{ idleThreads: 1 }, 1],
  [{ idleMs: 1 }, 0],
])('with %j, %i idle threads stay', async (limits, staying) => {
  const { ask, living } = makePool(limits)
  await Promise.all([ask('a'), ask('b')])
  await expect.poll(living, { timeout: 20_000 }).toBe(staying)
})
