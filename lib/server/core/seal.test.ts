import fc from 'fast-check'
import { expect, test } from 'vitest'
import { seal, unseal } from './seal'

test('sealed text opens for its own purpose only, and not once a byte has changed', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.nat(), (text, at) => {
      const sealed = seal(text, 'one')
      expect(unseal(sealed, 'one')).toBe(text)
      expect(unseal(sealed, 'another')).toBeNull()
      const bytes = Buffer.from(sealed, 'base64url')
      bytes[at % bytes.length]! ^= 1
      expect(unseal(bytes.toString('base64url'), 'one')).toBeNull()
    }),
    { seed: 1 },
  )
})

test('text that was never sealed does not open', () => {
  expect(unseal('', 'one')).toBeNull()
})
