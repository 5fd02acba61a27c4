import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { FIXTURES } from '@/lib/formats/import/testing/fixtures'
import { makeShop } from '@/lib/grounding/testing/shop'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { runVerify } from './verify-run'

const planWith = (first: string, second: string) => `# Retry exports

- [${first}] T001 Add \`retryLater\` and add \`MOST_TRIES\`
  - Modify: \`src/retry.ts\`, \`src/queue.ts\`
  - Test: \`src/retry.test.ts\`
- [${second}] T002 Update \`list.tsx\` as \`docs/style.md\` says
- [x] T003 Tell the team
`
const CODE = { 'src/retry.ts': 'a\n', 'src/queue.ts': 'b\n', 'ui/list.tsx': 'c\n', 'README.md': 'd\n' }

async function onBranch(files = {}, made = makeRepository(CODE)) {
  const repository = await made
  onTestFinished(repository.dispose)
  vi.stubEnv('GROUNDPLAN_DATA_DIR', repository.indexDir)
  await repository.commit(files)
  await repository.branch('work')
  const run = (file = 'tasks.md', more = {}) =>
    runVerify(join(repository.dir, file), { repo: repository.dir, base: 'main', head: 'work', ...more })
  async function verify(file?: string) {
    const { stdout, exitCode } = await run(file, { json: true })
    return { ...JSON.parse(stdout), exitCode }
  }
  return { ...repository, run, verify }
}

test('says what a change brings of each task, and what lies outside the plan', async () => {
  const { commit, switchTo, verify, run } = await onBranch({ 'tasks.md': planWith(' ', ' ') })
  await switchTo('main')
  await commit({ 'ui/list.tsx': 'moved on without this change' })
  await switchTo('work')
  await commit({ 'tasks.md': planWith('x', ' '), 'src/retry.ts': 'function retryLater() {}', 'src/tax.ts': 'new' })
  expect(await verify()).toMatchObject({
    exitCode: 0,
    outside: ['src/tax.ts'],
    tasks: [
      {
        id: 'T001',
        backed: true,
        changed: ['src/retry.ts'],
        untouched: ['src/queue.ts', 'src/retry.test.ts'],
        test: 'missing',
        symbols: [
          { name: 'retryLater', found: true },
          { name: 'MOST_TRIES', found: false },
        ],
      },
      { id: 'T002', done: false, backed: false, untouched: ['ui/list.tsx'], test: null },
      { id: 'T003', done: true, backed: false, unverifiable: true },
    ],
  })
  expect((await run()).stdout.replace(/\S+tasks\.md/g, 'tasks.md')).toBe(
    [
      'tasks.md:3: warning: T001 left src/queue.ts and src/retry.test.ts untouched.',
      'tasks.md:3: warning: T001 is ticked, but its test does not exist.',
      'tasks.md:3: warning: T001 was to add MOST_TRIES, which the changed code lacks.',
      'src/tax.ts: warning: This change lies outside the plan.',
      '3 tasks: 2 ticked, 1 backed. 2 changed files, 1 outside the plan.',
      '1 tick could not be checked, for want of a named file.\n',
    ].join('\n'),
  )
})

test('a tick fails when only a message, another file or white space speaks for it', async () => {
  const { commit, verify, run } = await onBranch({ 'tasks.md': planWith(' ', ' ') })
  await commit({ 'tasks.md': planWith(' ', 'x'), 'README.md': 'e\n', 'ui/list.tsx': 'c \n\n' }, 'Finish T002')
  expect(await verify()).toMatchObject({ exitCode: 1, outside: ['README.md'], tasks: [{}, { backed: false }, {}] })
  expect((await run()).stdout).toContain(
    'error: T002 is ticked, but the change touches none of its files: ui/list.tsx.',
  )
})

test.for([
  ['backed it', { 'src/retry.ts': 'done' }, 0],
  ['did not back it', {}, 1],
])('a tick from an earlier change that %s', async ([, earlier, exitCode]) => {
  const { commit, verify } = await onBranch({ 'tasks.md': planWith('x', ' '), ...earlier })
  await commit({ 'tasks.md': planWith('x', 'x'), 'ui/list.tsx': 'done' })
  const isBacked = exitCode === 0
  expect(await verify()).toMatchObject({
    exitCode,
    tasks: [{ backed: isBacked, earlier: isBacked }, { backed: true }, {}],
  })
})

test('an earlier change backs no other task of the same title', async () => {
  const task = (mark, path) => `- [${mark}] Make the change\n  - Modify: \`${path}\`\n`
  const plan = (second) => task('x', 'src/retry.ts') + task(second, 'src/queue.ts')
  const { commit, verify } = await onBranch({ 'tasks.md': plan(' '), 'src/retry.ts': 'done' })
  await commit({ 'tasks.md': plan('x') })
  expect(await verify()).toMatchObject({ exitCode: 1, tasks: [{ backed: true }, { backed: false }] })
})

test('a parent is backed by its subtasks', async () => {
  const { commit, verify } = await onBranch()
  const plan = '- [x] 1. Retry\n  - [x] 1.1 Update `src/retry.ts`\n- [x] 2. Show\n  - [x] 2.1 Update `ui/list.tsx`\n'
  await commit({ 'tasks.md': plan, 'src/retry.ts': 'done' })
  const { tasks, outside } = await verify()
  expect(tasks.map(({ backed, unverifiable }) => `${backed} ${unverifiable}`)).toEqual(
    [true, true, false, false].map((backed) => `${backed} false`),
  )
  expect(outside).toEqual([])
})

test('a published plan has its ticks in the task index, and a test for each task', async () => {
  const file = 'docs/plans/2027-01-04-001-retry.md'
  const checklist = 'docs/tasks/2027-01-04-001/index.md'
  const { commit, verify, run } = await onBranch({ [file]: FIXTURES.arreio.replace('[x] ', '') })
  const [first] = (await verify(file)).tasks
  const index = '- [x] T01 — Store (`U1a`) — `docs/tasks/2027-01-04-001/T01-store.md`\n'
  await commit({ [checklist]: `## 2027-01-04-001 — Retry\n\n${index}` })
  expect(await verify(file)).toMatchObject({ exitCode: 1, outside: [] })
  expect(await verify(checklist)).toMatchObject({ exitCode: 1, tasks: [{ line: 3, done: true }, {}, {}] })
  await commit(Object.fromEntries(first.untouched.map((path) => [path, 'done'])))
  expect(await verify(file)).toMatchObject({
    exitCode: 0,
    outside: [],
    tasks: [{ done: true, untouched: [], test: 'changed' }, { done: false, test: 'missing' }, { backed: false }],
  })
  expect(await verify(checklist)).toMatchObject({ exitCode: 0, outside: [] })
  await commit({ [file]: null })
  expect(await run(checklist)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('lacks its plan') })
})

test('names a file that usually changes with those that did', async () => {
  const { commit, verify } = await onBranch({}, makeShop())
  await commit({ 'tasks.md': '# Retry a failed invoice export\n\n- [x] Update `src/export/queue.ts`\n' })
  await commit({ 'src/export/queue.ts': 'export const attempts = 4\n' })
  expect((await verify()).omissions).toContainEqual({
    path: 'config/limits.yml',
    reason: expect.stringContaining('src/export/queue.ts'),
  })
})

test('exits 2 and names the cause when it cannot compare', async () => {
  const { dir, git, commit, run } = await onBranch({ 'tasks.md': planWith('x', 'x') })
  await git('switch', '--orphan', 'apart')
  await commit({ other: '' })
  await writeFile(join(dir, 'tasks.md'), planWith('x', 'x'))
  for (const [file, options, cause] of [
    ['nowhere.md', {}, 'There is no such file'],
    ['tasks.md', { base: '--output=x' }, 'no branch, tag or commit named "--output=x"'],
    ['tasks.md', { head: 'apart' }, 'If it is shallow, fetch its whole history'],
    ['tasks.md', { repo: join(dir, '..') }, 'is not a git repository'],
  ])
    expect(await run(file, options)).toEqual({ stdout: '', stderr: expect.stringContaining(cause), exitCode: 2 })
})
