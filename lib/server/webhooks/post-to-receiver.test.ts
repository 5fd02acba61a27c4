import { expect, onTestFinished, test } from 'vitest'
import { postToReceiver } from './post-to-receiver'
import { parseReceiverUrl, requireEncryption } from '@/lib/server/core/outbound/receiver-address'
import { startReceiver } from './testing/receiver'

async function arrange(answers = []) {
  const receiver = await startReceiver(answers)
  onTestFinished(receiver.stop)
  const post = ({ url = receiver.url, internalHosts = ['127.0.0.1'], timeLimitMs = 20_000 } = {}) =>
    postToReceiver({ url: new URL(url), headers: {}, body: '{}', internalHosts, timeLimitMs })
  return { ...receiver, post }
}

test('an internal address gets nothing, by number or by name, until the operator lists it', async () => {
  const { post, port, url, received } = await arrange()
  const named = `http://localhost:${port}/`
  for (const each of [url, named]) {
    expect((await post({ url: each, internalHosts: [] })).outcome).toContain('GROUNDPLAN_INTERNAL_HOSTS')
  }
  expect(received).toEqual([])
  expect(await post({ url: named })).toEqual({ delivered: true, outcome: 'Answered 200.' })
})

test('a redirect is a failure and is not followed', async () => {
  const { post, received } = await arrange([307])
  expect(await post()).toEqual({ delivered: false, outcome: 'Answered 307, a redirect, which is not followed.' })
  expect(received).toHaveLength(1)
})

test('a receiver that never answers is given up on', async () => {
  const { post } = await arrange(['silence'])
  expect(await post({ timeLimitMs: 50 })).toEqual({ delivered: false, outcome: 'No answer in time.' })
})

test('Retry-After is read as seconds or a date, up to a day', async () => {
  const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toUTCString()
  const { post } = await arrange(['7200', inHours(3), inHours(100), inHours(-1), 'soon'].map((when) => [503, when]))
  for (const hours of [2, 3, 24]) expect(((await post()).notBefore - Date.now()) / 3_600_000).toBeCloseTo(hours, 1)
  expect([await post(), await post()]).toEqual(Array(2).fill({ delivered: false, outcome: 'Answered 503.' }))
})

test('a closed port is named by its code', async () => {
  const { post, stop } = await arrange()
  stop()
  expect((await post()).outcome).toBe('The connection failed (ECONNREFUSED).')
})

test('plain http is for internal addresses only', () => {
  expect(() => requireEncryption(new URL('http://chat.example'), ['10.0.0.1', '93.184.216.34'])).toThrow('needs https')
  expect(() => requireEncryption(new URL('http://chat.example'), ['10.0.0.1'])).not.toThrow()
  expect(() => requireEncryption(new URL('https://chat.example'), ['93.184.216.34'])).not.toThrow()
})

test.for(['', 'chat.example/hook', 'ftp://chat.example', 'https://name:word@chat.example'])(
  '%j is refused as a URL',
  (url) => {
    expect(() => parseReceiverUrl(url)).toThrow('URL')
  },
)
