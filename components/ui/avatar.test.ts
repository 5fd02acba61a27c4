import { expect, test } from 'vitest'
import { initialsOf } from './avatar'

test.each([
  ['Lead', 'L'],
  ['Agent (Lead’s token)', 'AL'],
  ['Design & Research', 'DR'],
  ['🦊', '🦊'],
])('the initials of %s are %s', (name, initials) => {
  expect(initialsOf(name)).toBe(initials)
})
