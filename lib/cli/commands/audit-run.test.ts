import { writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { FIXTURES } from '@/lib/formats/import/testing/fixtures'
import { EXPORT_PROBLEM, makeShop } from '@/lib/grounding/testing/shop'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { contentHash } from '@/lib/server/publishing/tracking'
import { runAudit, runAuditBatch } from './audit-run'

let repository
const at = (name) => join(repository.dir, name)

beforeAll(async () => {
  repository = await makeRepository({
    'src/retry.tsx': '',
    'tasks.md': '- [x] T001 Plan it\n- [ ] T002 Update src/retry.ts\n  - Verify: it retries',
    'plan.md': FIXTURES.arreio.replaceAll('\n', '\r\n'),
    '03-02-PLAN.md': FIXTURES.gsd,
    'notes.md': 'Nothing to do.',
  })
  vi.stubEnv('GROUNDPLAN_DATA_DIR', repository.indexDir)
})
afterAll(() => repository.dispose())

test('prints tasks and findings as JSON, and exits 1 on an error', async () => {
  const { stdout, exitCode } = await runAudit(at('tasks.md'), { repo: repository.dir, json: true })
  const { format, tasks, findings, confidence } = JSON.parse(stdout)
  expect({ format, tasks, confidence, findings: findings.filter(({ severity }) => severity === 'error') }).toEqual({
    format: 'speckit',
    confidence: 'LOW',
    tasks: [
      { id: 'T001', title: 'Plan it', done: true, dependencies: [], files: [] },
      {
        id: 'T002',
        title: 'Update src/retry.ts',
        done: false,
        dependencies: ['T001'],
        files: [{ path: 'src/retry.ts', intent: 'modify' }],
      },
    ],
    findings: [
      {
        severity: 'error',
        code: 'missing-path',
        path: 'src/retry.ts',
        line: 2,
        message: 'T002 changes src/retry.ts, which does not exist.',
        suggestions: ['src/retry.tsx'],
      },
    ],
  })
  expect(exitCode).toBe(1)
})

test('judges each design of a batch against its request, and a poor fit is no error', async () => {
  const shop = await makeShop()
  onTestFinished(shop.dispose)
  const line = async (id, path, request) => {
    await writeFile(at(`${id}.md`), `# ${EXPORT_PROBLEM}\n\n- [ ] Make the change\n  - Modify: \`${path}\`\n`)
    return JSON.stringify({ id, repo: shop.dir, commit: 'HEAD', plan: at(`${id}.md`), request })
  }
  const lines = [
    await line('right', 'src/export/queue.ts'),
    await line('wrong', 'src/menu.ts'),
    await line('asked', 'src/export/queue.ts', 'Show the avatar to guests'),
  ]
  const audit = async (...batch) => {
    await writeFile(at('batch.jsonl'), batch.join('\n'))
    const answers = []
    const output = { print: (text) => answers.push(JSON.parse(text)), complain: () => {} }
    return { exitCode: await runAuditBatch(at('batch.jsonl'), { json: true }, output), answers }
  }
  const { exitCode, answers } = await audit(...lines)
  expect(answers.map(({ id, confidence }) => `${id} ${confidence}`)).toEqual(['right HIGH', 'wrong LOW', 'asked LOW'])
  const about = (code) => answers[1].findings.find((finding) => finding.code === code)
  expect(about('unrelated-path')).toMatchObject({ severity: 'warning', path: 'src/menu.ts', line: 4 })
  expect(about('likely-omission').path).toMatch(/^src\/export\//)
  expect(exitCode).toBe(0)
  expect(await audit('{"id": 7}', lines[0])).toMatchObject({
    exitCode: 2,
    answers: [{ id: 7, error: expect.stringContaining('"plan"') }, { id: 'right' }],
  })
})

test('finds a contradiction wherever in the plan it stands, once and at its line', async () => {
  const shares = await makeRepository({
    'src/share.ts': 'export class Share {\n  revoke() {\n  }\n}\n',
    'src/key.ts': 'export class ApiKey {\n  isExpired() {\n  }\n}\n',
  })
  onTestFinished(shares.dispose)
  const plan = [
    '# Refuse an expired share',
    '### Task 1: Refuse it',
    '- Modify: `src/share.ts:2-90`',
    '',
    'Ask the existing `Share#isExpired()`.',
  ]
  await writeFile(at('share.md'), plan.join('\n'))
  const { findings } = JSON.parse((await runAudit(at('share.md'), { repo: shares.dir, json: true })).stdout)
  const lines = (wanted) => findings.filter(({ code }) => code === wanted).map(({ line }) => line)
  expect([lines('missing-member'), lines('past-the-end')]).toEqual([[5], [3]])
})

test('without a repository it checks no path, and says so', async () => {
  expect(await runAudit(at('tasks.md'), {})).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('Paths were not checked'),
  })
})

test('a GSD plan is done once its summary lies beside it', async () => {
  await writeFile(at('03-02-SUMMARY.md'), 'Done.')
  expect((await runAudit(at('03-02-PLAN.md'), {})).stdout).toContain('2 tasks, 2 done')
})

test('exits 2 when the file or the repository cannot be read', async () => {
  const refusals = [
    ['gone.md', {}, 'no such file'],
    ['notes.md', {}, 'No task was found'],
    ['tasks.md', { repo: at('src') }, 'not a git repository'],
    ['tasks.md', { repo: repository.dir, rev: 'nowhere' }, 'no branch, tag or commit'],
    ['tasks.md', { rev: 'main' }, '--rev needs --repo'],
    ['tasks.md', { request: 'Retry' }, '--request needs --repo'],
    ['tasks.md', { repo: repository.dir, request: ' ' }, 'The request is empty'],
    ['tasks.md', { server: 'http://127.0.0.1' }, 'needs an API token'],
  ]
  for (const [name, options, said] of refusals) {
    expect(await runAudit(at(name), options)).toEqual({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringContaining(said),
    })
  }
})

test('with a server, only the content that the board approved passes, whatever its line endings', async () => {
  const board = createServer(({ url, headers }, response) => {
    const isKnown = headers.authorization === 'Bearer good'
    const status = url === `/api/v1/published-files/${contentHash(FIXTURES.arreio)}` ? 'approved' : 'unknown'
    response.writeHead(isKnown ? 200 : 401)
    response.end(JSON.stringify(isKnown ? { status, plan: null } : { error: { message: 'The token is revoked.' } }))
  })
  await new Promise((resolve) => board.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => void board.close())
  const ask = (name, token) => runAudit(at(name), { server: `http://127.0.0.1:${board.address().port}/`, token })

  expect((await ask('plan.md', 'good')).exitCode).toBe(0)
  expect(await ask('tasks.md', 'good')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('[not-approved]'),
  })
  expect(await ask('plan.md', 'old')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('revoked') })
})
