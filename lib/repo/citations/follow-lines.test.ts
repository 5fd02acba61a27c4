import fc from 'fast-check'
import { expect, test } from 'vitest'
import { followLines, splitLines } from './follow-lines'

const RUNS = { seed: 1, numRuns: 2_000 }
/** Few different lines, so that they repeat as braces and blanks do in code. */
const common = fc.array(fc.constantFrom('', '}', 'return', 'x', 'y'), { maxLength: 12 })
/** Cited lines that occur only once as a whole, though their parts may be common. */
const cited = fc.tuple(common, common).map(([above, below]) => [...above.slice(0, 2), 'cited', ...below.slice(0, 2)])

function follow(before: string, after: string, start: number, length: number) {
  const followed = followLines([...before], [...after], { start, length })
  if (followed.state === 'gone') return 'gone'
  return `${followed.state} ${after.slice(followed.span.start, followed.span.start + followed.span.length)} at ${followed.span.start}`
}

test.each([
  ['abcde', 'abcde', 1, 2, 'same bc at 1'],
  ['abcde', 'XXabcdY', 1, 2, 'same bc at 3'],
  ['abcdefg', 'adefgbc', 1, 2, 'same bc at 5'],
  ['abcde', 'abXde', 1, 2, 'changed bX at 1'],
  ['abcde', 'abXcde', 1, 2, 'changed bXc at 1'],
  ['abcde', 'aXYZde', 1, 2, 'changed XYZ at 1'],
  ['abcde', 'acde', 1, 2, 'changed c at 1'],
  ['abcde', 'ade', 1, 2, 'gone'],
  ['abcde', '', 1, 2, 'gone'],
  ['abcdbce', 'abXdbce', 1, 2, 'changed bX at 1'],
  ['abcdbce', 'abcdbXe', 1, 2, 'same bc at 1'],
  ['abcdbce', 'adbce', 1, 2, 'gone'],
  ['abcdbce', 'abXdbceYbc', 1, 2, 'changed bX at 1'],
  ['abcdbce', 'bcXabcdbXe', 1, 2, 'same bc at 4'],
  ['abcdefbc', 'adefbcgbc', 1, 2, 'same bc at 7'],
  ['abcd', 'bcXabcd', 1, 2, 'same bc at 4'],
])('from %s to %s, %i+%i is %s', (before, after, start, length, expected) => {
  expect(follow(before, after, start, length)).toBe(expected)
})

test('no edit elsewhere in the file disturbs cited lines', () => {
  fc.assert(
    fc.property(common, common, cited, common, common, (above, below, block, newAbove, newBelow) => {
      const span = { start: above.length, length: block.length }
      expect(followLines([...above, ...block, ...below], [...newAbove, ...block, ...newBelow], span)).toEqual({
        state: 'same',
        span: { start: newAbove.length, length: block.length },
      })
    }),
    RUNS,
  )
})

test('an edit of a cited line is always noticed, and shown', () => {
  fc.assert(
    fc.property(common, cited, common, (above, block, below) => {
      const before = [...above, ...block, ...below]
      const after = before.map((line) => (line === 'cited' ? 'edited' : line))
      const span = { start: above.length, length: block.length }
      expect(followLines(before, after, span)).toEqual({ state: 'changed', span })
    }),
    RUNS,
  )
})

test('lines called the same are the same, and lines called changed are not', () => {
  fc.assert(
    fc.property(common, common, fc.nat(), fc.nat(3), (before, after, at, more) => {
      fc.pre(before.length > 0)
      const start = at % before.length
      const block = before.slice(start, start + more + 1)
      const followed = followLines(before, after, { start, length: block.length })
      if (followed.state === 'gone') return
      const now = after.slice(followed.span.start, followed.span.start + followed.span.length)
      expect(now).toHaveLength(followed.span.length)
      expect(JSON.stringify(now) === JSON.stringify(block)).toBe(followed.state === 'same')
    }),
    RUNS,
  )
})

test('a rewritten file gives a replacement of bounded size', () => {
  const numbered = (word: string) => Array.from({ length: 20_000 }, (_, line) => `${word} ${line}`)
  expect(followLines(numbered('old'), numbered('new'), { start: 900, length: 5 })).toMatchObject({
    state: 'changed',
    span: { length: 45 },
  })
})

test('line ends do not count', () => {
  expect(splitLines('a\r\n\r\nb\r\n')).toEqual(['a', '', 'b'])
  expect(splitLines('a\n\nb')).toEqual(['a', '', 'b'])
})
