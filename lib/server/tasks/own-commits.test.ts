import { expect, test } from 'vitest'
import { isOwnCommit, type PlanWork } from './own-commits'

const KEY = '2027-01-04-001'

function planWith(
  changes: Partial<PlanWork> = {},
  status: PlanWork['tasks'][number]['status'] = 'not-started',
): PlanWork {
  const paths = ['`src/queue.ts:12`', 'src/store.ts', 'migrations/', 'locales/*.json']
  return {
    key: KEY,
    title: 'Keep queued exports',
    baselineCommit: 'c'.repeat(40),
    commits: [],
    design: { units: [{ files: paths.map((path) => ({ path, intent: 'modify' })) }] },
    tasks: [
      {
        label: 'T01',
        files: { create: [], modify: ['src/queue.ts'], delete: [] },
        test: 'src/queue.test.ts',
        status,
        retired: false,
      },
    ],
    ...changes,
  }
}

test.each([
  ['names a task, whatever it touches', `Tidy up\n\nRefs ${KEY}-t01.`, ['src/queue.ts', 'README.md'], true],
  ['names a task that only starts alike', `${KEY}-T011`, ['src/queue.ts', 'README.md'], false],
  ['names another plan’s task', '2027-01-04-002-T01', ['src/queue.ts', 'src/store.ts'], false],
  ['squashes several of the plan’s files', 'Persist the queue (#12)', ['src/queue.ts', 'src/queue.test.ts'], true],
  ['squashes files under a planned folder and glob', 'Persist', ['migrations/1.sql', 'locales/en.json'], true],
  [
    'squashes one file with a published task',
    'Persist',
    ['src/queue.ts', `docs/tasks/${KEY}/index.md`, 'docs/plans/index.md'],
    true,
  ],
  ['squashes one file under the plan’s title', 'Keep queued exports (#12)', ['src/queue.ts'], true],
  ['squashes one file under the plan’s key', `Carry out ${KEY}`, ['src/queue.ts'], true],
  ['edits one of the plan’s files and says nothing of it', 'Fix a typo', ['src/queue.ts'], false],
  ['also touches a file outside the plan', 'Rename things', ['src/queue.ts', 'src/store.ts', 'src/mail.ts'], false],
  ['touches nothing', 'Keep queued exports', [], false],
])('a commit that %s', (_, message, files, isOwn) => {
  expect(isOwnCommit(planWith(), { message, files })).toBe(isOwn)
})

test('a one-file commit is the plan’s once that file’s tasks are delivered, and not while they are under way', () => {
  const change = { message: 'Persist the queue', files: ['src/queue.ts'] }
  expect(isOwnCommit(planWith({}, 'for-review'), change)).toBe(true)
  expect(isOwnCommit(planWith({}, 'in-progress'), change)).toBe(false)
})

test('nothing is a squash of a plan that has not passed its last gate', () => {
  const change = { message: 'Keep queued exports', files: ['src/queue.ts', 'src/store.ts'] }
  expect(isOwnCommit(planWith({ baselineCommit: null }), change)).toBe(false)
})
