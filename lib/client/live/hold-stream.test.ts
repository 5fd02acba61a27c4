import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { holdStream } from './hold-stream'

/** A stream that says these things, and then nothing more without ending. */
const saying = (...chunks) =>
  new Response(new ReadableStream({ start: (stream) => chunks.forEach((chunk) => stream.enqueue(Buffer.from(chunk))) }))

function hold(...answers) {
  const topics = []
  const fetcher = vi.fn(async () => answers.shift())
  onTestFinished(holdStream(fetcher, { workspace: 'team', planKeys: [] }, ({ topic }) => topics.push(topic)))
  return { topics, fetcher }
}

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

test('a connection that falls silent counts as lost, and is opened again', async () => {
  const { topics } = hold(saying('data: {"topic":"work', 'space"}\n', '\n'), saying('data: {"topic":"workspace"}\n\n'))
  await vi.advanceTimersByTimeAsync(39_000)
  expect(topics).toEqual(['workspace'])
  await vi.advanceTimersByTimeAsync(4_000)
  expect(topics).toEqual(['workspace', 'lost', 'workspace'])
})

test('a proxy’s error is tried again, and a refusal is not', async () => {
  const refusal = Response.json({ refusal: { code: 'unauthenticated' } }, { status: 401 })
  const { topics, fetcher } = hold(new Response('Not found', { status: 404 }), refusal)
  await vi.advanceTimersByTimeAsync(60_000)
  expect(topics).toEqual(['lost', 'revoked'])
  expect(fetcher).toHaveBeenCalledTimes(2)
})
