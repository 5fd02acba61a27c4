import { expect, test } from 'vitest'
import { temporaryFolder } from '@/lib/cli/testing/temporary-folder'
import { fingerprint } from './fingerprint'

const of = (files: Record<string, string>) => fingerprint(temporaryFolder(files), ['lib', 'absent.ts'])
const sources = { 'lib/a.ts': 'a', 'lib/deep/b.ts': 'b' }

test('an edit, a rename, an addition and a deletion each change it', () => {
  const changes = [
    sources,
    { ...sources, 'lib/deep/b.ts': 'c' },
    { 'lib/a.ts': 'a', 'lib/deep/c.ts': 'b' },
    { ...sources, 'lib/empty.ts': '' },
    { 'lib/a.ts': 'a' },
  ]
  expect(new Set(changes.map(of)).size).toBe(changes.length)
})

test('another checkout, tests and generated code do not', () => {
  const others = { 'lib/a.test.ts': 'x', 'lib/testing/x.ts': 'x', 'lib/generated/x.ts': 'x', 'docs/x.md': 'x' }
  expect(of({ ...sources, ...others })).toBe(of(sources))
})
