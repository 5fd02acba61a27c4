import { expect, test } from 'vitest'
import { parseCodeOwners } from './code-owners'

const ownersOf = parseCodeOwners(
  [
    '# Everything else',
    '*  @all',
    '*.js @scripts owner@example.test # and a comment\r',
    '/build/logs/ @logs',
    'docs/* @docs',
    'apps/ @apps',
    '/apps/open',
    '/web/[id]/ @routes',
    'my\\ notes.txt @notes',
    '[Documentation] @writers',
    '/guides/',
  ].join('\n'),
)

test.each([
  ['.env', ['@all']],
  ['deep/in/a.js', ['@scripts', 'owner@example.test']],
  ['build/logs/a/b.txt', ['@logs']],
  ['other/build/logs/b.txt', ['@all']],
  ['docs/start.md', ['@docs']],
  ['docs/more/start.md', ['@all']],
  ['deep/apps/a.js', ['@apps']],
  ['deep/apps', ['@all']],
  ['apps/open/a.ts', []],
  ['web/[id]/page.ts', ['@routes']],
  ['my notes.txt', ['@notes']],
  ['guides/start.md', ['@writers']],
])('%s belongs to %j', (path, owners) => {
  expect(ownersOf(path)).toEqual(owners)
})
