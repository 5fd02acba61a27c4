import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { SAMPLE_PLAN } from '@/lib/formats/testing/sample-plan'
import { runTasks } from './tasks-run'

async function saved(content) {
  const folder = await mkdtemp(join(tmpdir(), 'plan-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  await writeFile(join(folder, 'plan.md'), content)
  return join(folder, 'plan.md')
}

test('with --json only the manifest is on stdout, and warnings are on stderr', async () => {
  const { stdout, stderr, exitCode } = await runTasks(
    await saved(SAMPLE_PLAN.replace('tier: fast', 'tier: deep')),
    true,
  )
  expect(Object.keys(JSON.parse(stdout))).toEqual(['plan-id', 'task-count', 'interactionMode', 'tasks'])
  expect([stderr, exitCode]).toEqual(['Warning: A deep plan aims at 8 to 15 tasks, and this one has 3 tasks.\n', 0])
})

test('without --json the tasks are a table, free of control characters', async () => {
  const { stdout } = await runTasks(await saved(SAMPLE_PLAN.replace('Expired exports', 'Expired\x1bexports')), false)
  expect(stdout).toMatch(/^T02 +U2a +P1 +T01 +Expired exports aren’t listed\n +src\/export\/list\.test\.ts$/m)
})

test.each([
  ['a cycle', () => saved(SAMPLE_PLAN.replace('None', 'U2')), 'U1 → U2 → U1'],
  ['a missing file', async () => `${await saved('')}.gone`, 'There is no such file'],
  ['a folder', async () => tmpdir(), 'That is a folder'],
  ['a zip', () => saved(Buffer.from([0x50, 0x4b, 3, 4, 0, 0])), 'not a text file'],
  ['a file over 2 MB', () => saved('x'.repeat(2_000_001)), 'at most 2 MB'],
])('%s exits 1 and says why', async (_, file, message) => {
  expect(await runTasks(await file(), true)).toEqual({
    stdout: '',
    stderr: expect.stringContaining(message),
    exitCode: 1,
  })
})
