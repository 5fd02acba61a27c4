import fc from 'fast-check'
import { expect, it } from 'vitest'
import { SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { readPastedFiles, readPastedLines } from './pasted-lists'

const read = (text: string) => readPastedFiles(text).map(({ path, intent }) => (intent ? `${intent} ${path}` : path))

const GIT_STATUS = `$ git status
On branch main
Your branch is up to date with 'origin/main'.

Changes to be committed:
  (use "git restore --staged <file>..." to unstage)
\tnew file:   src/new.ts
\trenamed:    src/old.ts -> src/moved.ts

Changes not staged for commit:
\tmodified:   docs/My notes.md
\tdeleted:    src/gone.ts

Untracked files:
\tsrc/fresh/
\t"src/caf\\303\\251.ts"

no changes added to commit (use "git add" and/or "git commit -a")
`

it.each([
  ['docs/My notes.md', ['docs/My notes.md']],
  ['My Notes/to do, later.md', ['My Notes/to do, later.md']],
  ['docs/Q and A.md', ['docs/Q and A.md']],
  ['src/*.{ts,tsx}', ['src/*.{ts,tsx}']],
  ['src/a.ts src/b.ts  README.md', ['src/a.ts', 'src/b.ts', 'README.md']],
  ['src/a.ts, Makefile and src/b.ts', ['src/a.ts', 'Makefile', 'src/b.ts']],
  ['- src/a.ts (new)\n- src/b.ts - the caller\n- src/c.ts: its test', ['src/a.ts', 'src/b.ts', 'src/c.ts']],
  ['1. `src/a.ts`: call `retry()`\n2. [src/b.ts](https://example.com/b)', ['src/a.ts', 'src/b.ts']],
  ['```\nsrc\\a.ts:12\n./src/a.ts\n```', ['src/a.ts']],
  ['["src/a.ts", "src/b c.ts"]', ['src/a.ts', 'src/b c.ts']],
  ['- Create: `a.ts`, `b.ts`\nDelete:\n- c.ts', ['create a.ts', 'create b.ts', 'delete c.ts']],
  [
    '## main\n M a.ts\n?? "b c.ts"\n D d.ts\nR  e.ts -> f.ts\nAM g.ts',
    ['a.ts', 'b c.ts', 'delete d.ts', 'delete e.ts', 'f.ts', 'g.ts'],
  ],
  ['M\ta.ts\nR100\tb.ts\tc.ts', ['a.ts', 'delete b.ts', 'c.ts']],
  [' a.ts | 4 ++--\n b.png | Bin 0 -> 9 bytes\n 2 files changed, 2 insertions(+)', ['a.ts', 'b.png']],
  [
    GIT_STATUS,
    [
      'src/new.ts',
      'delete src/old.ts',
      'src/moved.ts',
      'docs/My notes.md',
      'delete src/gone.ts',
      'src/fresh/',
      'src/café.ts',
    ],
  ],
])('reads the paths of %j', (text, paths) => expect(read(text)).toEqual(paths))

it('gives back any paths, however they are listed', () => {
  const path = fc
    .tuple(
      fc.array(fc.constantFrom('src', 'My Notes', '(shop)', '[id]', '.github', '導出', 'a-b'), { maxLength: 3 }),
      fc.constantFrom('a.ts', 'to do.md', 'page.test.tsx', '__init__.py', '.env.example'),
    )
    .map(([folders, name]) => [...folders, name].join('/'))
  const style = fc.record({
    bullet: fc.constantFrom('', '- ', '* ', '  • ', '12. ', '- [ ] '),
    quote: fc.constantFrom('', '`', '"'),
    between: fc.constantFrom('\n', '\r\n', '\n\n', ',\n', ', '),
  })
  fc.assert(
    fc.property(fc.uniqueArray(path, { minLength: 1 }), style, (paths, { bullet, quote, between }) => {
      const items = paths.map((each, at) => (at === 0 || between !== ', ' ? bullet : '') + quote + each + quote)
      expect(read(items.join(between))).toEqual(paths)
    }),
    SEEDED,
  )
})

it('makes a row of each line, and joins a bullet that was wrapped', () => {
  expect(readPastedLines('- [ ] One, and more\r\n  that goes on\r\n\r\n2) Two\n-\nThree\n-1 is refused')).toEqual([
    'One, and more that goes on',
    'Two',
    'Three',
    '-1 is refused',
  ])
})
