import { expect, test } from 'vitest'
import { reachOf } from './reach'

test.each([
  ['src/', 'src/', ['src/a.ts', 'src/deep/a.ts'], ['src2/a.ts', 'lib/src/a.ts']],
  ['.github', '.github/', ['.github/ci.yml'], ['xgithub/ci.yml']],
  ['src/*.ts', 'src/', ['src/a.ts'], ['src/deep/a.ts', 'src/a.tsx']],
  ['src/**/*.{ts,ts?}', 'src/', ['src/a.ts', 'src/b/c/d.tsx'], ['src/a.js']],
  ['src/**', 'src/', ['src/b/c.py'], ['lib/a.py']],
  ['**/test_*.py', '', ['test_a.py', 'tests/test_a.py'], ['tests/a.py']],
  ['app/(shop)/[id]/*', 'app/(shop)/[id]/', ['app/(shop)/[id]/page.tsx'], ['app/shop/i/page.tsx']],
])('%s reaches the files in it, and no others', (typed, root, inside, outside) => {
  const reach = reachOf(typed)
  expect(reach.root).toBe(root)
  expect([...inside, ...outside].filter((path) => new RegExp(reach.pattern).test(path))).toEqual(inside)
})

test('a file reaches no further than itself', () => {
  expect(reachOf('src/a.ts')).toEqual({ root: null, pattern: null })
})
