import { expect, test } from 'vitest'
import { briefOf } from '@/lib/drafting/request/brief'
import { snapshotOf } from '@/lib/drafting/testing/shop'
import { patternsFoundCount } from '@/lib/engine/assessment/external-research'
import { patterns, research } from '@/lib/engine/assessment/testing/artifacts'
import { findPrecedents, patternOf } from './patterns'

/** Finds precedents as if the search had judged every file relevant, in this order. */
async function precedentsAmong(files, request) {
  const snapshot = await snapshotOf(files)
  const ranked = Object.keys(files).map((path) => ({ path, group: 'source', relevant: true }))
  const locate = () => ({ files: ranked, groups: { source: [], config: [], test: [] } })
  return { snapshot, found: await findPrecedents(briefOf({ request, scope: null }), { ...snapshot, locate }) }
}

test('lines that share one word with the request, or lie in an example, are no pattern', async () => {
  const files = {
    'label.py': 'def parcel_label(): pass\n',
    'menu.py': 'def menu(label): pass\n',
    'examples/post.py': 'print(parcel.label)\n',
    'printer.py': 'def send(parcel, label): pass\n',
  }
  const { found } = await precedentsAmong(files, 'Shorten the parcel label')
  expect(found.map(({ path }) => path)).toEqual(['label.py', 'printer.py'])
})

test.each([
  [
    'a comment that opens with the name',
    {
      'a.go': 'package a\n\n// Weigh returns the mass of a parcel.\nfunc Weigh(parcel int) int {\n\treturn parcel\n}\n',
    },
    'The function `Weigh` returns the mass of a parcel.',
  ],
  [
    'a docstring with markup',
    { 'a.py': 'def weigh(parcel):\n    """Gives the mass of a :class:`Parcel`."""\n' },
    'The function `weigh`: Gives the mass of a `Parcel`.',
  ],
])('a pattern reads as a sentence, given %s', async (_, files, opening) => {
  const { found, snapshot } = await precedentsAmong(files, 'weigh a parcel')
  expect((await patternOf(found[0], 'weigh a parcel', snapshot, 'id')).summary).toContain(opening)
})

test('two patterns in one file count as one', () => {
  expect(patternsFoundCount(research({ patterns: patterns('a.ts', 'a.ts', 'b.ts') }))).toBe(2)
})
