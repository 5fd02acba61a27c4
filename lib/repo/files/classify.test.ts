import { expect, test } from 'vitest'
import { groupOf } from './classify'
import { languageOf } from './language'

test.each([
  ['source', 'src/config.ts lib/latest.py app/contest/page.tsx pkg/testing/asserts.py prisma/schema.prisma'],
  [
    'test',
    'tests/a.py src/a.test.ts a_test.go spec/a_spec.rb src/test/java/A.java Shop.Tests/Cart.cs test_a.py doc/a_test.go',
  ],
  ['docs', 'README.md LICENSE docs/conf.py docs/api-spec.md src/notes.rst'],
  ['config', 'package.json Dockerfile vite.config.ts .github/workflows/ci.yml requirements.txt .gitignore'],
])('sorts files into %s', (group, list) => {
  expect(list.split(' ').filter((path) => groupOf(path, languageOf(path)) !== group)).toEqual([])
})
