import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { rulesFor, testCommandOf } from '@/lib/engine/tasks/conventions'
import { findConventions } from './find-conventions'

function conventionsOf(files: Record<string, string>, path: string) {
  const snapshot = { file: (name) => (name in files ? { path: name } : undefined), read: async (name) => files[name] }
  return findConventions(snapshot as never, [{ files: [{ path, intent: 'test' }] }])
}
const manifest = (script: string, ...tools: string[]) =>
  JSON.stringify({ scripts: { test: script }, devDependencies: Object.fromEntries(tools.map((tool) => [tool, '1'])) })

test.for([
  [{ 'package.json': manifest('vitest') }, 'a.test.ts', 'npx vitest run a.test.ts'],
  [{ 'package.json': manifest('jest --config x.js') }, 'a.test.js', 'npm test -- a.test.js'],
  [{ 'package.json': manifest('tsc && jest'), 'yarn.lock': '' }, 'a.test.js', 'yarn jest a.test.js'],
  [{ 'package.json': manifest('node --test test/*.js') }, 'test/a.js', 'node --test test/a.js'],
  [{ 'package.json': manifest('make check') }, 'a.test.js', 'npm test'],
  [
    { 'package.json': manifest('', 'vitest', '@playwright/test') },
    'e2e/a.spec.ts',
    'npx playwright test e2e/a.spec.ts',
  ],
  [
    { 'package.json': manifest('jest'), 'pnpm-lock.yaml': '', 'web/package.json': manifest('', 'vitest') },
    'web/src/a.test.ts',
    'cd web && pnpm exec vitest run src/a.test.ts',
  ],
  [
    { 'package.json': manifest('', 'vitest'), 'web/package.json': '{ torn' },
    'web/a.test.ts',
    'npx vitest run web/a.test.ts',
  ],
  [
    { 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' },
    'tests/test_a.py',
    'uv run pytest tests/test_a.py',
  ],
  [
    { 'manage.py': '', 'package.json': manifest('jest') },
    'shop/tests/test_a.py',
    'python manage.py test shop.tests.test_a',
  ],
  [{ 'go.mod': '' }, 'pkg/a/a_test.go', 'go test ./pkg/a'],
  [{ 'Cargo.toml': '' }, 'tests/queue.rs', 'cargo test --test queue'],
  [{ 'pom.xml': '' }, 'src/test/java/QueueTest.java', 'mvn test -Dtest=QueueTest'],
  [{ 'package.json': manifest('echo "Error: no test specified"') }, 'a.test.js', null],
])('%j runs %s with %s', async ([files, path, command]) => {
  expect(testCommandOf(await conventionsOf(files, path), path)).toBe(command)
})

test('a path reaches the command as one word', async () => {
  const path = "app/(shop)/it's $HOME; a.test.ts"
  const command = testCommandOf(await conventionsOf({ 'package.json': manifest('vitest') }, path), path)
  expect(execFileSync('sh', ['-c', command.replace('npx vitest run', "printf '[%s]'")]).toString()).toBe(`[${path}]`)
})

test('the rules for agents are those at the top and above the task’s files', async () => {
  const found = await conventionsOf({ 'AGENTS.md': '', 'web/CLAUDE.md': '', 'api/AGENTS.md': '' }, 'web/src/a.ts')
  expect([rulesFor(found, ['web/src/a.ts']), rulesFor(found, ['website.ts'])]).toEqual([
    ['AGENTS.md', 'web/CLAUDE.md'],
    ['AGENTS.md'],
  ])
})
