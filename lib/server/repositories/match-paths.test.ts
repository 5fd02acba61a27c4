import { expect, test } from 'vitest'
import { matchPaths } from './match-paths'

const PATHS = [
  'docs/queue/setup.md',
  'src/export/queue.test.ts',
  'src/export/queue.ts',
  'src/mail/Requeue.ts',
  'README.md',
]

test.each([
  ['queue', ['src/export/queue.ts', 'src/export/queue.test.ts', 'src/mail/Requeue.ts', 'docs/queue/setup.md']],
  ['./src/m', ['src/mail/Requeue.ts']],
  ['test export', ['src/export/queue.test.ts']],
  ['rdme', ['README.md']],
  ['zebra', []],
])('completes %s', (typed, expected) => {
  expect(matchPaths(PATHS, typed)).toEqual(expected)
})

test('gives at most twelve', () => {
  expect(
    matchPaths(
      Array.from({ length: 50 }, (_, index) => `${index}.ts`),
      '',
    ),
  ).toHaveLength(12)
})
