import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readClaimedPath } from './claimed-path'

test.each([
  'src/a.ts',
  '  `src/a.ts`  ',
  '"src/a.ts"',
  './src/a.ts',
  'src//./a.ts',
  'src\\a.ts',
  'lib/../src/a.ts',
  'src/a.ts:12',
  'src/a.ts:12-40',
  'src/a.ts:12:5',
  'src/a.ts#L3-L9',
  '`src/a.ts:12`',
  '`src/a.ts`:12',
  '`src/a.ts` (new)',
  'src/a.ts (lines 3-9)',
  'src/a.ts\u200B',
])('%j is the file src/a.ts', (typed) => {
  expect(readClaimedPath(typed)).toEqual({ kind: 'file', path: 'src/a.ts' })
})

test.each([
  ['src/export/', 'folder', 'src/export'],
  ['src/**/*.ts', 'glob', 'src/**/*.ts'],
  ['src/{a,b}.ts', 'glob', 'src/{a,b}.ts'],
  ['app/(shop)/[id]/page.tsx', 'file', 'app/(shop)/[id]/page.tsx'],
  ['docs/Read me.md', 'file', 'docs/Read me.md'],
  ['文書/説明.md', 'file', '文書/説明.md'],
  ['.', 'empty', ''],
  ['``', 'empty', ''],
])('%j is the %s %j', (typed, kind, path) => {
  expect(readClaimedPath(typed)).toEqual({ kind, path })
})

test.each(['../other/a.ts', 'src/../../a.ts', '/srv/a.ts', '~/a.ts', 'C:\\code\\a.ts', 'https://example.test/a.ts'])(
  '%j leaves the repository',
  (typed) => expect(readClaimedPath(typed).kind).toBe('outside'),
)

test('whatever is typed, a path inside the repository has only real segments', () => {
  const piece = fc.constantFrom('a', 'b.ts', '/', '\\', '.', '..', '`', ':1', '*', ' ', '\0', '~')
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const { kind, path } = readClaimedPath(pieces.join(''))
      fc.pre(kind !== 'outside' && kind !== 'empty')
      for (const segment of path.split('/')) expect(segment).not.toMatch(/^\.{0,2}$|[\0\\]/)
    }),
    { seed: 1, numRuns: 500 },
  )
})
