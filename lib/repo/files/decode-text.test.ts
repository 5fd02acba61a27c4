import { expect, test } from 'vitest'
import { decodeText } from './decode-text'

test('Windows-1252 keeps the signs that Latin-1 lacks', () => {
  expect(decodeText(Buffer.from('\x93c\x9cur\x94 \x96 5 \x80', 'latin1'))).toBe('“cœur” – 5 €')
})
