import fc from 'fast-check'
import { expect, test } from 'vitest'
import { externalNames } from './web-query'

test.each([
  ['Charge with Stripe, and sign in by oauth2 as RFC 6749 says.', ['Stripe', 'OAuth', 'RFC 6749'], []],
  ['Use the `p-retry` library, then run pip install httpx.', [], ['p-retry', 'httpx']],
  ['Fetch rates through the Frankfurter API.', [], ['Frankfurter']],
  ['Call the Stripe API.', ['Stripe'], []],
  ['Draw a stripe where there is slack in the Public API and the REST API.', [], []],
  ['Edit src/oauth/login.ts and jwt.py.', [], []],
])('%s', (text, known, introduced) => {
  expect(externalNames(text)).toEqual({ known, introduced })
})

test('nothing shaped like a key is taken for a name, wherever it stands', () => {
  const random = fc.uint8Array({ minLength: 16, maxLength: 24 }).map((bytes) => Buffer.from(bytes))
  const key = fc.tuple(fc.constantFrom('', 'sk_live_', 'ghp_'), random, fc.constantFrom('hex', 'base64url'))
  fc.assert(
    fc.property(fc.noBias(key), ([prefix, bytes, encoding]) => {
      const secret = prefix + bytes.toString(encoding)
      const text = `Use the \`${secret}\` library with the ${secret} API after npm install ${secret}`
      expect(externalNames(text).introduced).toEqual([])
    }),
    { seed: 1, numRuns: 500 },
  )
})
