import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { slicePlanFile } from '@/lib/formats/slice-plan-file'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { runDraft } from './draft-run'

const REQUEST = 'Round down in round_tax'

async function shop() {
  const repository = await makeRepository({ 'tax.py': 'def round_tax(): 1\n', 'test_tax.py': 'import tax\n' })
  const commit = await repository.commit({ 'tax.py': 'def round_tax(): 2\n' }, 'Round tax up')
  vi.stubEnv('GROUNDPLAN_DATA_DIR', repository.indexDir)
  onTestFinished(async () => {
    vi.unstubAllEnvs()
    await repository.dispose()
  })
  async function run(text, options) {
    const [stdout, stderr] = [[], []]
    const exitCode = await runDraft(text, options, {
      print: (line) => stdout.push(line),
      complain: (line) => stderr.push(line),
    })
    return { stdout, stderr, exitCode }
  }
  return { repo: repository.dir, commit, run }
}

test('prints a plan’s file that can be sliced, and its precedents apart', async () => {
  const { repo, commit, run } = await shop()
  const { stdout, stderr } = await run(REQUEST, { repo })
  expect(slicePlanFile(stdout[0]).manifest.tasks).toMatchObject([
    { acceptance_criterion: REQUEST, test: 'test_tax.py' },
  ])
  expect(stderr).toContain(`Precedent: ${commit.slice(0, 8)} Round tax up`)
})

test('a batch answers each line as JSON, and goes on past a bad one', async () => {
  const { repo, commit, run } = await shop()
  const batch = join(repo, 'requests.jsonl')
  const lines = [
    { id: 1, repo, query: '123' },
    { id: 2, repo, commit, query: REQUEST },
  ]
  await writeFile(batch, lines.map((line) => JSON.stringify(line)).join('\n'))
  const { stdout, exitCode } = await run('', { batch, json: true })
  const files = [
    { path: 'tax.py', intent: 'modify' },
    { path: 'test_tax.py', intent: 'test' },
  ]
  expect(stdout.map((line) => JSON.parse(line))).toMatchObject([
    { id: 1, error: expect.stringContaining('Say in words') },
    { id: 2, commit, risk: 'LOW', units: [{ id: 'U1', name: REQUEST, files, criteria: [REQUEST], dependencies: [] }] },
  ])
  expect(exitCode).toBe(1)
})
