import { afterAll, beforeAll, expect, test } from 'vitest'
import { FIXTURES } from '@/lib/formats/import/testing/fixtures'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { auditPlan } from './audit-plan'

const PHASE = '.planning/phases/03-exports'
let repository, before, after

beforeAll(async () => {
  repository = await makeRepository({
    'src/export/retry.ts': `queue.push(job)\n${'a'.repeat(60)}!`,
    'src/export/old-name.ts': 'export const kept = true',
    'web/package.json': '{}',
    'web/pages/list.tsx': '',
    '.gitignore': '# Cloned by hand\r\n/evals/\r\n',
    '.gitmodules': '[submodule "pdf"]\n\tpath = vendor/pdf\n',
    [`${PHASE}/03-01-PLAN.md`]: '<task>\n<name>Queue</name>\n<files>src/export/queue.ts</files>\n</task>',
    [`${PHASE}/03-02-PLAN.md`]: FIXTURES.gsd,
    'docs/tasks/2027-01-04-001/index.md': '- [x] T03 — Show attempts',
  })
  before = await repository.commit({
    'tasks.md': '',
    'src/export/old-name.ts': null,
    'src/export/schedule.ts': 'export const kept = true',
    'web/form.html': "{% url 'send_again' %}",
  })
  after = await repository.commit({ [`${PHASE}/03-02-SUMMARY.md`]: 'Done.' })
})
afterAll(() => repository.dispose())

const audit = (text, commit = before) => auditPlan({ text, repository: { gitDir: repository.dir, commit, path: null } })
const found = async (text, commit = before) =>
  (await audit(text, commit)).findings
    .filter(({ code }) => code !== 'no-criterion')
    .map(({ severity, code, line, suggestions }) => [severity, code, line, ...suggestions].join(' '))
const tasks = (...lines) => lines.map((line, at) => `- [ ] T${at + 1} ${line}`).join('\n')

test('a wrong file to change is an error, with the real one beside it', async () => {
  expect(await found(tasks('Update src/export/rerty.ts', 'Fix the clock in src/export/old-name.ts'))).toEqual([
    'error missing-path 1 src/export/retry.ts',
    'error missing-path 2 src/export/schedule.ts',
  ])
  expect(await found(FIXTURES.arreio.replace('src/export/retry', 'export/retry'))).toEqual([
    'error missing-path 17 src/export/retry.ts',
  ])
})

test('what an earlier task creates, a sub-project holds or git does not track is not missing', async () => {
  const text = tasks(
    'Create src/export/log.ts',
    'Update src/export/log.ts',
    'Update pages/list.tsx',
    'Edit web/.env.local',
    'Patch vendor/pdf/main.c',
    'Update evals/run.py',
  )
  expect(await found(text)).toEqual([])
  expect(await found(FIXTURES.arreio.replace('src/export/retry.ts', 'pages/list.tsx'))).toEqual([])
  expect(await found(FIXTURES.gsd.replace('<files>src/export/retry', '<files>src/export/queue'))).toEqual([
    'warning unmet-must-have 11',
  ])
})

test.each([
  tasks('Implement the log in src/export/log.ts'),
  tasks('Update src/export/log.ts if it exists'),
  tasks('Update src/export/log.ts', 'Create src/export/log.ts'),
  tasks('Update the layout in mobile/app/layout.tsx'),
  '- [x] T1 Update src/export/log.ts',
  '- [x] T1 Wire the clock in `log.ts`',
])('a missing path only warns in “%s”', async (text) => {
  expect(await found(text)).toEqual(['warning missing-path 1'])
})

test.each([
  ['in prose outside the tasks', '- [ ] It retries\n\nThe loop of `src/export/rerty.ts` counts attempts', 3],
  ['as a file that may be new', tasks('Create the loop in src/export/rettry.ts'), 1],
])('a path one letter from a real one warns %s', async (_, text, line) => {
  expect(await found(text)).toEqual([`warning missing-path ${line} src/export/retry.ts`])
})

test('a file that is listed as new, numbered, or quoted in code is not taken for a slip', async () => {
  const listed = '## Implementation Units\n### U1. Loop\n**Files:**\n- Create: `src/export/retri.ts`'
  expect(await found(listed)).toEqual([])
  expect(await found(`${tasks(`Write ${PHASE}/03-03-PLAN.md`)}\n~~~\nsrc/export/rerty.ts\n~~~`)).toEqual([])
})

test('a file under the target of an earlier move only warns', async () => {
  const text =
    '## Implementation Units\n### U1. Move\n**Files** (all):\n*Moves:*\n- Move: `src/` → `core/`\n### U2. Edit\n**Files:**\n- Modify: `core/log.ts`'
  expect(await found(text)).toEqual(['warning missing-path 8'])
})

test('where a plan names a target repository, a unit with no file in this one only warns', async () => {
  const text = '**Target repo:** `billing`\n## Implementation Units\n### U1. Log\n**Files:**\n- Modify: `src/log.ts`'
  expect(await found(text)).toEqual(['warning missing-path 5'])
  expect(await found(`${text}, \`src/export/retry.ts\``)).toEqual(['error missing-path 5'])
})

test('a file that went in the commit that brought the plan only warns', async () => {
  const request = { gitDir: repository.dir, commit: before, path: 'tasks.md' }
  const { findings } = await auditPlan({ text: tasks('Fix src/export/old-name.ts'), repository: request })
  expect(findings[0]).toMatchObject({ severity: 'warning', code: 'missing-path' })
})

test('a must-have that is not met is an error once a summary says that the plan is done', async () => {
  expect(await found(FIXTURES.gsd, after)).toEqual(['error unmet-must-have 11'])
  expect((await audit(FIXTURES.gsd, after)).tasks.map(({ status }) => status)).toEqual(['completed', 'completed'])
})

test.each([
  ['src/export/retry.ts', 'url.*send-again', []],
  ['src/export/retry.ts', 'url.*give-up', ['error unmet-must-have 6']],
  ['/exports/1/again', 'exports.*again', ['warning unmet-must-have 6']],
])('a finished link to %s by “%s” gives %j', async (to, pattern, expected) => {
  const links = `must_haves:\n  key_links:\n    - { from: web/form.html, to: ${to}, pattern: "${pattern}" }`
  expect(await found(`---\nphase: 03\nplan: 02\n${links}\n---\n<task><name>Link</name></task>`, after)).toEqual(
    expected,
  )
})

test('a pattern that would backtrack for ever is stopped', async () => {
  const { findings } = await audit(FIXTURES.gsd.replace('backOff', '(a+)+$'), after)
  expect(findings).toMatchObject([{ severity: 'warning', message: expect.stringContaining('took too long') }])
})

test('an Arreio plan takes its ticks from its task index', async () => {
  expect((await audit(FIXTURES.arreio)).tasks.map(({ status }) => status)).toEqual([
    'completed',
    'not-started',
    'completed',
  ])
})

test('an unfinished task with no criterion warns, unless it has subtasks or a parent with one', async () => {
  const lines = async (text) =>
    (await auditPlan({ text, repository: null })).findings.map(({ code, line }) => `${code} ${line}`)
  expect(await lines(FIXTURES.kiro)).toEqual(['no-criterion 6', 'no-criterion 7', 'no-criterion 8'])
  expect(await lines(FIXTURES.taskmaster)).toEqual([])
})
