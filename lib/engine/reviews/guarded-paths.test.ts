import fc from 'fast-check'
import picomatch from 'picomatch'
import { expect, test } from 'vitest'
import { parseCodeOwners } from '@/lib/grounding/impact/code-owners'
import { patternsMeet } from '@/lib/text/path-pattern'
import { memberNamed, ownersEntries, rulesFromOwners } from './code-owners'
import { guardedPathFinder } from './guarded-paths'

const isGuarded = (patterns: string[], path: string) => guardedPathFinder([path])(patterns) !== undefined

test.each([
  [['/src/billing/'], 'src/billing/tax.ts', true],
  [['/src/billing/'], '`./src//billing/../billing/tax.ts:12`', true],
  [['/src/billing/'], 'src/billing-old/tax.ts', false],
  [['/src/billing/'], 'src/', true],
  [['/src/billing/'], 'src', true],
  [['/src/billing/'], 'src/*/tax.ts', true],
  [['/src/billing/'], 'src/{billing,export}/tax.ts', true],
  [['/src/billing/'], '{src/billing,lib}/tax.ts', true],
  [['/src/billing/'], 'src/*.ts', false],
  [['*.sql'], 'db/001.sql', true],
  [['*.sql'], 'db/', true],
  [['*.sql'], 'db/*.ts', false],
  [['*.sql'], 'Makefile', false],
  [['*', '!/docs/'], 'docs/', false],
  [['*', '!/docs/'], 'docs/**/*.md', false],
  [['*', '!/docs/*'], 'docs/', true],
  [['*', '!/docs/', '/docs/legal/'], 'docs/', true],
  [['*'], '../elsewhere.ts', false],
])('%j guard %s: %s', (patterns, path, expected) => {
  expect(isGuarded(patterns, path)).toBe(expected)
})

const joined = (parts: string[], most: number) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: most }).map((steps) => steps.join('/'))
const file = fc.tuple(joined(['a', 'b', 'ab'], 3), fc.constantFrom('x.ts', 'y.sql')).map((parts) => parts.join('/'))
const glob = fc
  .tuple(joined(['a', 'b', '*', 'a*', '?', '**'], 3), fc.constantFrom('*', '*.ts', 'x.*'))
  .map((parts) => parts.join('/'))
const pattern = fc.oneof(glob, fc.constantFrom('*', '*.sql', '/a/', 'b/', '/a/b', '/ab/*', 'x.ts'))

test('a pattern fits the files that a glob library says it does', () => {
  fc.assert(
    fc.property(glob, file, (wild, path) => {
      expect(patternsMeet(wild.split('/'), path.split('/'))).toBe(picomatch.isMatch(path, wild))
    }),
    { seed: 1, numRuns: 1_000 },
  )
})

test('naming a guarded file by a glob or by its folder is no way round', () => {
  const patterns = fc.array(
    fc.oneof(
      pattern,
      pattern.map((text) => `!${text}`),
    ),
    { minLength: 1, maxLength: 4 },
  )
  fc.assert(
    fc.property(patterns, file, glob, (guards, path, wild) => {
      if (!isGuarded(guards, path)) return
      expect(isGuarded(guards, path.replace(/[^/]+$/, ''))).toBe(true)
      expect(isGuarded(guards, path.replace(/\/.*/, '/'))).toBe(true)
      if (picomatch.isMatch(path, wild)) expect(isGuarded(guards, wild)).toBe(true)
    }),
    { seed: 2, numRuns: 2_000 },
  )
})

test('the rules taken from CODEOWNERS ask for exactly the members whom it names for a file', () => {
  const line = fc.tuple(pattern, fc.subarray(['@ann', '@bob', '@org/team'])).map((parts) => parts.flat().join(' '))
  const memberIdOf = (owner: string) => (owner.includes('/') ? null : owner)
  fc.assert(
    fc.property(fc.array(line, { maxLength: 6 }), file, (lines, path) => {
      const text = lines.join('\n')
      const asked = rulesFromOwners(ownersEntries(text), memberIdOf).filter(({ paths }) => isGuarded(paths, path))
      expect(asked.flatMap(({ memberIds }) => memberIds)).toEqual(parseCodeOwners(text)(path).filter(memberIdOf))
    }),
    { seed: 3, numRuns: 1_000 },
  )
})

test('GitLab’s sections each keep their own owners', () => {
  const entries = ownersEntries('* @ann\n[Database][2] @bob\n*.sql\n')
  expect(rulesFromOwners(entries, (owner) => owner)).toEqual([
    { paths: ['*'], memberIds: ['@ann'] },
    { paths: ['*.sql'], memberIds: ['@bob'] },
  ])
})

test('an owner is a member only by an address or a handle that nobody else has', () => {
  const members = [
    { id: 'ann', name: 'Ann Lee', email: 'ann@example.test' },
    { id: 'bob', name: 'Bob', email: 'robert@example.test' },
    { id: 'other', name: 'Robert', email: 'r@example.test' },
  ]
  const owners = ['Ann@Example.test', '@ann', '@ann-lee', '@bob', '@robert', '@org/ann', 'ann@elsewhere.test']
  expect(owners.map((owner) => memberNamed(owner, members)?.id)).toEqual([
    'ann',
    'ann',
    'ann',
    'bob',
    undefined,
    undefined,
    undefined,
  ])
})
