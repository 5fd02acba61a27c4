import fc from 'fast-check'
import { expect, test } from 'vitest'
import { diffRows } from './diff-rows'

test('a reworded line shows the words that changed', () => {
  expect(diffRows('Write each export to disk', 'Write each export to Redis')).toMatchObject([
    {
      change: 'edited',
      pieces: [{ change: 'same' }, { text: 'disk', change: 'removed' }, { text: 'Redis', change: 'added' }],
    },
  ])
})

test('neighbouring words that changed read as one phrase', () => {
  const [{ pieces }] = diffRows('Keep every queued export on disk', 'Keep some recent export on disk')
  expect(pieces.map(({ text }) => text)).toEqual(['Keep ', 'every queued', 'some recent', ' export on disk'])
})

test('a line that was replaced shows as two', () => {
  expect(diffRows('Keep them in memory', 'Use a table').map(({ change }) => change)).toEqual(['removed', 'added'])
})

test('a path changes as a whole', () => {
  const rows = diffRows('modify ui/tasks/task-drawer.tsx', 'modify lib/tasks/task.ts')
  expect(rows.map(({ change }) => change)).toEqual(['removed', 'added'])
})

test('a long unchanged stretch is folded', () => {
  const text = [...'abcdefgh'].join('\n')
  expect(diffRows(text, `${text}\ni`)).toMatchObject([{ change: 'folded', count: 6 }, {}, {}, { change: 'added' }])
})

test('both texts can be read back from the rows', () => {
  const line = fc
    .array(fc.constantFrom('keep', 'the', 'export', 'é'), { minLength: 1, maxLength: 4 })
    .map((words) => words.join(' '))
  const text = fc.array(line, { maxLength: 6 }).map((lines) => lines.join('\n'))
  const read = (rows, without) =>
    rows
      .filter(({ change }) => change !== without)
      .map(({ pieces }) => pieces.flatMap(({ change, text }) => (change === without ? [] : text)).join(''))
      .join('\n')
  fc.assert(
    fc.property(text, text, (before, after) => {
      const rows = diffRows(before, after)
      fc.pre(rows.every(({ change }) => change !== 'folded'))
      expect([read(rows, 'added'), read(rows, 'removed')]).toEqual([before, after])
    }),
    { seed: 7, numRuns: 300 },
  )
})
