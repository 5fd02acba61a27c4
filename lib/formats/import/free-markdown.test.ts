import { describe, expect, test } from 'vitest'
import { planFileText } from '@/lib/formats/plan-file-text'
import { readPlan } from '@/lib/formats/read-plan'
import { readAnyPlan } from './read-any-plan'
import { FIXTURES } from './testing/fixtures'
import { FREE_FIXTURES } from './testing/free-fixtures'

const titles = (text) => readAnyPlan(text).tasks.map(({ title }) => title)
const document = (...lines) => ['# Exports', ...lines].join('\n\n')

describe.each(Object.entries(FREE_FIXTURES))('%s', (format, text) => {
  test('has its two tasks and no status box or closing check, and the open one has the file to change', () => {
    expect(readAnyPlan(text)).toMatchObject({
      format,
      tasks: [
        { status: 'completed' },
        { status: 'not-started', files: [{ path: 'src/export/retry.ts', intent: 'modify' }] },
      ],
    })
  })

  test('reads the same from Windows, and from inside a chat’s fence', () => {
    const windows = Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')
    expect(readAnyPlan(planFileText(windows))).toEqual(readAnyPlan(text))
    expect(readAnyPlan(`Here:\n\`\`\`\`markdown\n${text}\n\`\`\`\`\n`)).toEqual(readAnyPlan(`\n\n${text}`))
  })
})

test.each([
  ['a numbered list', ['## Implementation', '1. Queue\n   1. Its table\n2. Retry', '## Verification', '1. Run it']],
  ['bold lines', ['## Approach', '**1. Queue**', 'Words.', '**2. Retry**']],
  ['steps within phases', ['## Phase 1: Store', '### Step 1: Queue', '## Phase 2: Loop', '### Step 1: Retry']],
  ['a count that goes on across sections', ['## Urgent', '### 1. Queue', '## Can wait', '### 2. Retry']],
  ['lists under the parts of the work', ['## Changes', '### Server', '1. Queue', '### Browser', '2. Retry']],
  [
    'headings under the parts of the work',
    ['## Changes', '### Server', '#### 1. Queue', '### Browser', '#### 1. Retry'],
  ],
  ['plain headings under the changes', ['## Proposed changes', '### Queue', '### Retry', '### Files touched']],
  ['numbered chapters', ['## 1. Purpose', '## 2. Work breakdown', '### 2.1 Queue', '### 2.2 Retry', '## 3. Risks']],
  ['a worked example', ['## Step 1: Queue', '## Step 2: Retry', '## A worked example', '### Step 1: It fails']],
  ['a numbered verification', ['## 1. Queue', '## 2. Retry', '## 3. Verification', '- [ ] It passes']],
  ['phases in bold', ['## Phases', '**Phase I — Queue**', 'Words.', '**Phase II — Retry**']],
  ['headings that only begin like a step', ['## Fix a slow export', '## Steps', '1. Queue\n2. Retry']],
  ['chapters that give no order', ['## 1. Goal', '## 2. Data policy', '## 3. Risks', '## Steps', '1. Queue\n2. Retry']],
  ['a closing list under a bold label', ['## Step 1: Queue', '## Step 2: Retry', '**Checklist:**', '- [ ] It passes']],
  [
    'tasks with letters',
    ['## Part A', '### Task A1: Queue', '- [ ] One', '## Part B', '### Task B1: Retry', '- [ ] Two'],
  ],
  [
    'phases that are outlined first',
    ['## Screens', '### Phase 1: List', '## Plan', '### Phase 1: Queue', '### Phase 2: Retry'],
  ],
  [
    'phases with their criteria',
    ['## Phase 1: Queue', '**Phase 1 complete when:**', '- [ ] It waits', '## Phase 2: Retry'],
  ],
  ['bold lines within phases', ['## Phase 1', '**1.1 Queue**', 'Words.', '**1.2 Retry**']],
  [
    'boxes before a closing list',
    ['## Phase 1', '- [ ] Queue', '## Phase 2', '- [ ] Retry', '## Success criteria', '- [ ] Fast'],
  ],
  ['phases among numbered chapters', ['## 1. Hosts', '## 2. Phase 1: Queue', '## 3. Phase 2: Retry']],
  ['the rows of a table', ['## Steps', '| # | Change | Size |\n| - | - | - |\n| 1 | Queue | S |\n| 2 | Retry | M |']],
  ['another language', ['## 背景', '1. 失败', '## 实施步骤', '1. Queue\n2. Retry', '## 验证', '1. 运行']],
])('the steps are found among %s', (_, lines) => {
  expect(titles(document(...lines))).toEqual(['Queue', 'Retry'])
})

test('headings may count with a word of their own, but options are no steps', () => {
  expect(titles(document('## Roadmap', '### Week 1: Queue', '### Week 2: Retry'))).toHaveLength(2)
  expect(titles(document('See `src/a.ts`.', '## Option A: Queue', '## Option B: Cron'))).toEqual(['Exports'])
})

test('a document with no steps is one task, whose criterion is its verification', () => {
  expect(readAnyPlan(document('Update `src/retry.ts` to loop.', '## Verification', '1. It loops')).tasks).toMatchObject(
    [{ title: 'Exports', criterion: 'It loops', files: [{ path: 'src/retry.ts', intent: 'modify' }] }],
  )
})

test('a document that names no file is read if it has a plan’s sections, and other prose is refused', () => {
  expect(
    titles(document('## 1. Goal', 'Faster.', '## 2. Data policy', '## 3. Risks', '## 4. Tests', 'It is.')),
  ).toEqual(['Exports'])
  expect(() => titles(document('## Background', 'They are slow, as [a note](docs/slow.md) says.'))).toThrow(
    'No task was found',
  )
})

test.each([
  ['## Status', '- [x] Written\n- [ ] Signed', '## Work'],
  ['## Story status', '- [x] Draft', '## Work'],
  ['**Status:**', '- [x] Draft\n- [ ] In review', '## Work'],
  ['## Sign-off', '- [x] Approved\n- [ ] Ready for dev\n- [ ] Done', '## Work'],
  ['## Status', '', ''],
])('boxes that track a status are no tasks, under “%s”', (...lines) => {
  expect(titles(document(...lines, '- [x] Queue\n- [ ] Review'))).toEqual(['Queue', 'Review'])
  expect(titles(document(...lines, '- [x] T001 Queue\n- [ ] T002 Retry'))).toEqual(['Queue', 'Retry'])
})

test('Cursor’s fields may hold a colon without quotes', () => {
  const text = '---\nname: Exports: retry\ntodos:\n  - content: Loop: three times\n    status: completed\n---'
  expect(readAnyPlan(text)).toMatchObject({
    title: 'Exports: retry',
    tasks: [{ title: 'Loop: three times', status: 'completed' }],
  })
})

test('a milestone’s files go to the box that tracks it, whose title has no time stamp', () => {
  const boxes = '- [x] (2027-01-04 10:00Z) Milestone 1: Count export attempts\n- [ ] Milestone 2: Loop'
  const work = 'Update `src/retry.ts` to count export attempts.'
  expect(readAnyPlan(document('## Progress', boxes, '## Plan of Work', '### Milestone 2', work)).tasks).toMatchObject([
    { title: 'Milestone 1: Count export attempts', files: [] },
    { files: [{ path: 'src/retry.ts' }] },
  ])
})

test('a document of endless headings is refused by its limit', () => {
  expect(() => titles('## Part\n'.repeat(5_001))).toThrow('at most 5,000 headings')
})

test('a step keeps its code, and a tick changes none of its words', () => {
  expect(readAnyPlan(FREE_FIXTURES.markdown).tasks[1].details).toContain('```ts\nconst LIMIT = 3\n```')
  const details = (text) => readAnyPlan(text).tasks.map((task) => task.details)
  expect(details(FREE_FIXTURES.superpowers.replaceAll('[x]', '[ ]'))).toEqual(details(FREE_FIXTURES.superpowers))
})

test('a summary keeps the rows of its table', () => {
  const table = '| What | When |\n| --- | --- |\n| Retry | at night |'
  const overview = (...lines) => readAnyPlan(document('## Summary', ...lines, '## Tasks', '- [ ] Retry')).overview
  expect(overview(table)).toBe(table)
  expect(overview(`Two\nthings:\n${table}`, 'More.')).toBe(`Two things:\n\n${table}`)
})

test('a web page is refused as one, whatever it names', () => {
  const page = '<!-- made by a tool -->\n<!DOCTYPE html>\n<h3>U1. Retry</h3><code>src/retry.ts</code>'
  expect(() => readAnyPlan(page)).toThrow('HTML is not read')
})

test('a GSD decision is titled by its question, and lists its options', () => {
  const options =
    '<options>\n<option id="a"><name>A table</name></option>\n<option id="b"><name>A file</name></option>\n</options>'
  const text = `<task type="checkpoint:decision">\n<decision>Where to queue</decision>\n${options}\n</task>`
  expect(readAnyPlan(text).tasks).toMatchObject([
    { title: 'Checkpoint: Where to queue', details: 'Options:\n- A table\n- A file' },
  ])
})

test('one tag of a Task Master file is read, though all together would be too many tasks', () => {
  const tag = (title) => ({ tasks: Array.from({ length: 600 }, (_, at) => ({ id: at + 1, title })) })
  const text = JSON.stringify({ next: tag('Later'), master: tag('Now') }, null, 1)
  const [master, next] = [readAnyPlan(text), readAnyPlan(text, 'next')]
  expect(master.tags).toEqual({ all: ['next', 'master'], chosen: 'master' })
  expect([master, next].map(({ tasks }) => [tasks.length, tasks[0].title, tasks[0].line])).toEqual([
    [600, 'Now', 2409],
    [600, 'Later', 5],
  ])
  expect(() => readAnyPlan(FIXTURES.kiro, 'next')).toThrow('Only a Task Master file has tags')
})

test('lettered units are units of their own, and whoever waits for the whole waits for each part', () => {
  const unit = (label, waits) =>
    `- ${label}. **Part ${label}**\n  - **Dependencies:** ${waits}\n  - **Acceptance Criteria:**\n    - ${label} works\n`
  const units = [unit('U1a', 'None'), unit('U1b', 'U1a'), unit('U2', 'U1'), unit('U2a', 'U1b, U2')]
  const text = `---\nplan-id: 2027-01-04-001\ntier: fast\ncomplexity: LOW\nrisk: Low\n---\n## Implementation Units\n${units.join('')}`
  const { plan, problems } = readPlan(text)
  expect(problems).toEqual([])
  expect(plan.units.map(({ id, dependsOn }) => [id, ...dependsOn].join('<'))).toEqual([
    'U1',
    'U3<U1',
    'U2<U1<U3',
    'U4<U3<U2',
  ])
  expect(readAnyPlan(text).tasks.map(({ line }) => line)).toEqual([8, 12, 16, 20])
})
