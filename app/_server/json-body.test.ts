import { expect, test } from 'vitest'
import { jsonBody } from './json-body'

const read = (body, type = 'application/json') =>
  jsonBody(
    new Request('http://127.0.0.1/', {
      method: 'POST',
      headers: { 'Content-Type': type },
      body,
      duplex: 'half',
    } as RequestInit),
  )

test('gives the object that was sent as JSON, and refuses it from a form', async () => {
  expect(await read('{"a":1}', 'application/json; charset=utf-8')).toEqual({ ok: true, value: { a: 1 } })
  expect(await read('{"a":1}', 'text/plain')).toMatchObject({ refusal: { code: 'invalid' } })
})

test('stops reading a body that has no end', async () => {
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(65_536)) })
  expect(await read(endless)).toMatchObject({ refusal: { code: 'too_large' } })
})
