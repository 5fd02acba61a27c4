import { basename } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { boardTasks } from '@/lib/engine/import/board-tasks'
import { FIXTURES } from '@/lib/formats/import/testing/fixtures'
import { FREE_FIXTURES } from '@/lib/formats/import/testing/free-fixtures'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { auditPlan } from './audit-plan'

let repository, commit

beforeAll(async () => {
  repository = await makeRepository({
    'src/export/retry.ts': 'export function retryExport() {\n  return 3\n}\n',
    'src/export/queue.ts': '',
    'src/export/invoice.ts': 'export const invoiceTotal = 1\n',
    'src/export/attempts.ts': '',
    'tests/retry.test.ts': '',
    'printer/src/label.rs': '',
    'tools/print/src/label.rs': '',
    'specs/001-other/data-model.md': '',
  })
  commit = await repository.commit({ 'docs/plan.md': 'It calls `giveUpExport`.' })
})
afterAll(() => repository.dispose())

const audit = (text, place = {}) =>
  auditPlan({ text, repository: { gitDir: repository.dir, commit, path: null, ...place } })
const findingsOf = async (text, place = {}) =>
  (await audit(text, place)).findings.filter(({ code }) => code !== 'no-criterion')
const found = async (text) =>
  (await findingsOf(text)).map(({ severity, code, path }) => [severity, code, path].join(' ').trim())
const steps = (...bodies) =>
  `# Exports\n\n## Changes\n\n${bodies.map((body, at) => `### ${at + 1}. Part\n\n${body}`).join('\n\n')}`
const WRONG = 'src/export/ledger.ts'
/** Two files that are there, spoken of with no verb. */
const OTHERS = ['`src/export/queue.ts` — the order', '`src/export/invoice.ts` — the total']

test.each(Object.entries(FREE_FIXTURES))('a %s plan is clean, until its path is wrong', async (_, text) => {
  expect(await found(text)).toEqual([])
  expect(await found(text.replaceAll('retry.ts', 'ledger.ts'))).toEqual([`error missing-path ${WRONG}`])
})

test.each([
  `Update ${WRONG} to count.`,
  `Update [the ledger](${WRONG}) to count.`,
  `- Modify: [ledger.ts](${WRONG})`,
  `- Modify: [\`${WRONG}\`](../../${WRONG}#L3)`,
  `- Modify: \`${WRONG} — count each attempt\``,
  `- Modify: \`${WRONG} (the total)\``,
  `- Modify: \`${WRONG}—the total\``,
  `- Modify: \`${WRONG} lines 3-4\``,
  `- Delete: \`${WRONG}\``,
  `Remove \`${WRONG}\`.`,
  `Update the ledger (\`${WRONG}\`) to count.`,
  `| File | Action |\n| --- | --- |\n| \`${WRONG}\` | Modify |`,
  `**Location:** \`${WRONG}:12\``,
  `- Modify: \`/Users/kim/shop/${WRONG}\`\n- Modify: \`/Users/kim/shop/src/export/queue.ts\``,
  `- Modify: \`C:\\work\\shop\\src\\export\\ledger.ts\`\n- Modify: \`C:\\work\\shop\\src\\export\\queue.ts\``,
])('a wrong path is an error in “%s”', async (body) => {
  expect(await found(steps(body))).toEqual([`error missing-path ${WRONG}`])
})

test('a path with no verb is an error only where it heads a step, and the plan’s other such files are there', async () => {
  const bare = `\`${WRONG}\` — the count`
  const headed = (...titles) => `## Changes\n\n${titles.map((title, at) => `### ${at + 1}. ${title}`).join('\n\n')}`
  expect(await found(headed(bare, ...OTHERS))).toEqual([`error missing-path ${WRONG}`])
  for (const text of [headed(bare), steps(bare, ...OTHERS)])
    expect(await found(text)).toEqual([`warning missing-path ${WRONG}`])
  const severities = await findingsOf(headed(bare, '`src/export/audit.ts` — the log', ...OTHERS))
  expect(severities.map(({ severity }) => severity)).toEqual(['warning', 'warning'])
})

test.each([
  `\`${WRONG}\` (new) — the count`,
  `Implement the count in \`${WRONG}\`.`,
  `Add a counter in \`${WRONG}\`.`,
  `New files:\n\n- \`${WRONG}\``,
  `新增 \`${WRONG}\``,
  `Update \`${WRONG}\` if it exists.`,
  `Do not change \`${WRONG}\`.`,
  'The totals end up in `src/export/totals.json`.\n\nUpdate `src/export/retry.ts`.',
  '`other-project/lib/ledger.ts` — how they count',
  '- Modify: `src/spool/` (created at runtime)',
  '- Modify: `src/spool/`, made when the worker starts',
  '- Modify: `spool/` folder',
  '`src/export/queues.ts` — several queues',
  '`error.tsx` shows for each page',
  `Add the count to \`${WRONG}\`.\n\n\`\`\`\nexport/\n└── ledger.ts  # new\n\`\`\``,
  `**File:** \`${WRONG}\` (moved from the printer)`,
  'Update `src/export/NEW.sql`.',
  'Update [`src/export/ledger-*.ts`](src/export/).',
  '- `src/scale.ts` — convert to WebP\n- `src/sizes.ts` — the sizes\n- `src/kinds.ts` — the kinds',
  '```sh\nnode report.js --to src/export/totals.json\n```\n\n`src/export/totals.json` — the totals',
  'It must be as fast as `Retry.ts`.',
  'Update `NextResponse.json` to pass the header.',
  'Update `~/.config/src/export/ledger.ts`.',
  `Fix the \`${WRONG}\` references in the manual.`,
  '- Modify: [retry.ts](../../Documents/shop/src/export/retry.ts)',
  '- Modify: `print/label.rs`\n- Modify: `tools/print/src/label.rs`',
])('there is no error in “%s”', async (body) => {
  expect((await found(steps(body, ...OTHERS))).filter((each) => each.startsWith('error'))).toEqual([])
})

test.each([
  ['`src/export/rerty.ts` — the loop', 'src/export/retry.ts'],
  ['Update `rerty.ts` to loop.', 'src/export/retry.ts'],
  ['- Test: `tests/rerty.test.ts`', 'tests/retry.test.ts'],
  ['Update `src/export/jobs/retry.ts`.', 'src/export/retry.ts'],
  ['- Modify: `printer/src/label/mod.rs`', 'printer/src/label.rs'],
  ['- Modify: `printer/src/label/`', 'printer/src/label.rs'],
])('“%s” is an error that suggests %s', async (body, meant) => {
  expect(await findingsOf(steps(body))).toMatchObject([{ severity: 'error', suggestions: [meant] }])
})

test('an order about the next file says nothing of the one before it', async () => {
  const text = steps(`**File:** \`${WRONG}\`\n\nUpdate \`src/export/missing.ts\`.`)
  expect(await found(text)).toEqual(['error missing-path src/export/missing.ts', `warning missing-path ${WRONG}`])
})

test('a task whose paths are all foreign may be work in another repository, if the other tasks are here', async () => {
  const foreign = '- Modify: `billing/api/totals.py`'
  expect(await found(steps(foreign, OTHERS[0]))).toEqual(['warning missing-path billing/api/totals.py'])
  expect(await found(steps(foreign))).toEqual(['error missing-path billing/api/totals.py'])
})

test('a file that an earlier task commits without listing it may be generated', async () => {
  const [add, change] = [`\`\`\`sh\ngit add ${WRONG}\n\`\`\``, `- Modify: \`${WRONG}\``]
  expect(await found(steps(add, change))).toEqual([`warning missing-path ${WRONG}`])
  expect(await found(steps(`${change}\n\n${add}`))).toEqual([`error missing-path ${WRONG}`])
})

test('paths may start with the name of the repository’s own folder', async () => {
  const own = basename(repository.dir)
  const text = steps(`- Modify: \`${own}/src/export/retry.ts\`\n- Modify: \`${own}/${WRONG}\``)
  expect(await found(text)).toEqual([`error missing-path ${WRONG}`])
})

test('a folder to delete must be there', async () => {
  expect(await found(steps('- Delete: `legacy/`'))).toEqual(['error missing-path legacy/'])
})

test('a file that went in the plan’s own commit is no error, though the plan shortens its path', async () => {
  const text = steps('Delete `export/attempts.ts`.')
  const later = await repository.commit({ 'src/export/attempts.ts': null, 'docs/attempts.md': text })
  expect(await findingsOf(text, { commit: later, path: 'docs/attempts.md' })).toMatchObject([{ severity: 'warning' }])
  expect(await findingsOf(text, { commit: later, path: 'docs/plan.md' })).toMatchObject([{ severity: 'error' }])
  expect(await findingsOf(text, { commit: later, path: '../attempts.md' })).toMatchObject([{ severity: 'error' }])
  await repository.commit({ 'src/export/attempts.ts': '' })
})

test.each([
  'In `giveUpExport()`, log the cause.',
  'Modify giveUpExport() to log the cause.',
  'The function `giveUpExport` already logs.',
  '- Modify: `src/export/retry.ts:giveUpExport`',
])('an invented name warns in “%s”', async (body) => {
  expect(await found(steps(body))).toEqual(['warning missing-symbol'])
  expect(await found(steps(body.replace('giveUp', 'retry')))).toEqual([])
})

test.each(['per data-model.md', 'per [the model](data-model.md)', 'according to the model data-model.md'])(
  '“%s” names no file of the task',
  async (document) => {
    const plan = await audit(`- [ ] T001 Update the fields in src/export/retry.ts ${document}`)
    expect(boardTasks(plan).tasks[0].files).toEqual({ create: [], modify: ['src/export/retry.ts'], delete: [] })
  },
)

test.each(['- [ ] T001 [P] Create src/export/retry.ts', steps('Create the retry module `src/export/retry.ts`.')])(
  'creating a file that is there warns in “%s”',
  async (text) => expect(await found(text)).toEqual(['warning existing-path src/export/retry.ts']),
)

test.each([
  ['Rename `src/export/retry.ts` to `src/export/again.ts`.', ['src/export/again.ts']],
  ['```sh\ngit mv src/export/retry.ts src/export/again.ts\n```', ['src/export/again.ts']],
  ['Move `src/export/` to `lib/export/`.', ['lib/export/retry.ts']],
  ['- Delete: `src/export/retry.ts`', []],
])('a file cannot be changed after “%s”', async (first, suggestions) => {
  const change = 'Update `src/export/retry.ts`.'
  expect(await findingsOf(steps(first, change))).toMatchObject([
    { severity: 'error', path: 'src/export/retry.ts', suggestions },
  ])
  expect(await found(steps(change, first))).toEqual([])
})

test('a name that the plan takes to be there warns if no code holds it, at a commit or in a work tree', async () => {
  const text = steps(
    'Update `src/export/retry.ts`. Change `retryExport()`, reuse `invoiceTotal` and extend `giveUpExport()`.',
  )
  for (const place of [{}, { workTreeFiles: ['src/export/retry.ts', 'src/export/invoice.ts'] }]) {
    expect(await findingsOf(text, place)).toMatchObject([
      { code: 'missing-symbol', message: expect.stringMatching(/^giveUpExport /) },
    ])
  }
  expect(await found(steps('Add `giveUpExport()` to `src/export/retry.ts`.', 'Extend `giveUpExport()`.'))).toEqual([])
})

test.each([
  ['`src/export/retry.ts:2-3`', []],
  ['`src/export/retry.ts:40-60`', ['warning past-the-end src/export/retry.ts']],
  ['line 40 of `src/export/retry.ts`', ['warning past-the-end src/export/retry.ts']],
  ['`src/export/retry.ts` (line 40)', ['warning past-the-end src/export/retry.ts']],
])('the lines of %s are checked', async (file, expected) => {
  expect(await found(steps(`Change ${file}.`))).toEqual(expected)
})

test('a path in a command warns, unless the plan or the command makes it', async () => {
  const check = '```sh\nnpx vitest tests/ledger.test.ts > reports/out.txt\n```'
  expect(await found(steps(check))).toEqual(['warning missing-path tests/ledger.test.ts'])
  expect(await found(steps(check.replace('sh', '')))).toEqual(['warning missing-path tests/ledger.test.ts'])
  expect(await found(steps('Create `tests/ledger.test.ts`.', check))).toEqual([])
  expect(await found(FIXTURES.gsd.replace('make check', 'node scripts/check.js'))).toContain(
    'warning missing-path scripts/check.js',
  )
})

test('a must-have that is a sentence is checked by its path', async () => {
  const text = `---\nmust_haves:\n  artifacts:\n    - ${WRONG} counts attempts\n---\n<task><name>Count</name></task>`
  expect(await found(text)).toEqual([`warning unmet-must-have ${WRONG}`])
  const link = text.replace('artifacts:\n    -', 'key_links:\n    - src/export/retry.ts calls')
  expect(await found(link)).toEqual([`warning unmet-must-have ${WRONG}`])
})

test('tasks that run side by side warn when they change one file', async () => {
  const pair = (mark) =>
    `- [ ] T1 [P] Update src/export/retry.ts\n- [ ] T2 ${mark} Fix the clock in src/export/retry.ts`
  expect(await found(pair('[P]'))).toEqual(['warning shared-file src/export/retry.ts'])
  expect(await found(pair(''))).toEqual([])
})
