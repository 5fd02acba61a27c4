import fc from 'fast-check'
import { expect, test } from 'vitest'
import { slugOf } from './add-workspace'

test.each([
  ['Platform Team', 'platform-team'],
  ['  Équipe d’été! ', 'equipe-dete'],
  ['計画', 'workspace'],
  ['../..', 'workspace'],
])('%j becomes %j', (name, slug) => expect(slugOf(name)).toBe(slug))

test('every name gives a short slug that needs no encoding', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'grapheme' }), fc.string({ minLength: 60, maxLength: 80 })), (name) => {
      expect(slugOf(name)).toMatch(/^(?=.{1,40}$)[a-z0-9]+(-[a-z0-9]+)*$/)
    }),
    { seed: 1 },
  )
})
