import { describe, expect, test } from 'vitest'
import { planFileText } from '@/lib/formats/plan-file-text'
import { mentionedFiles } from './mentioned-files'
import { likelyPlans } from './formats'
import { readAnyPlan } from './read-any-plan'
import { FIXTURES } from './testing/fixtures'

const outline = (text) =>
  readAnyPlan(text).tasks.map(
    ({ id, status, dependencies }) =>
      `${id}${status === 'completed' ? '✓' : ''}${dependencies.map((each) => `<${each}`).join('')}`,
  )
const findings = (text) => readAnyPlan(text).findings.map(({ code, line }) => `${code} ${line}`)

const EXPECTED = {
  speckit: ['T001✓', 'T002<T001', 'T003<T001', 'T004<T001<T002<T003'],
  kiro: ['1', '1.1✓', '1.2<1.1', '1.3<1.1', '2<1'],
  openspec: ['1.1✓', '1.2', '1.2.1', '2.1<1.1<1.2'],
  taskmaster: ['1✓', '2<1', '2.1✓', '2.2<2.1'],
  gsd: ['1', '2<1'],
  compound: ['U1✓', 'U2<U1'],
  arreio: ['T01✓', 'T02', 'T03<T01<T02'],
  checklist: ['1<1.1<1.2', '1.1✓', '1.2', '2'],
}

describe.each(Object.entries(FIXTURES))('%s', (format, text) => {
  test('is told from its content, with its tasks, ticks and dependencies', () => {
    expect(readAnyPlan(text).format).toBe(format)
    expect(outline(text)).toEqual(EXPECTED[format])
  })

  test('reads the same from inside a chat’s fence, and findings keep their lines', () => {
    const plain = readAnyPlan(`\n\n${text}`)
    expect(readAnyPlan(`Here it is:\n\`\`\`markdown\n${text}\n\`\`\`\nAnything else?`)).toEqual(plain)
    expect(readAnyPlan(`\n\`\`\`\`\n${text}\n\`\`\`\`\n`)).toEqual(plain)
  })

  test('reads the same with escaped checkboxes', () => {
    // In Groundplan's own layout, the other two forms keep a criterion's text from being read as a box.
    const forms = ['$1 \\[$2\\]', '$1 \\[$2]', '\\$1 [$2]']
    for (const escaped of format === 'arreio' ? forms.slice(0, 1) : forms) {
      expect(readAnyPlan(text.replace(/(?<=^ *)([-*+]) \[(.)\]/gm, escaped))).toEqual(readAnyPlan(text))
    }
  })

  test('reads the same with CRLF, a byte order mark, UTF-16 or tabs', () => {
    const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`
    for (const bytes of [
      Buffer.from(windows),
      Buffer.from(windows, 'utf16le'),
      Buffer.from(windows, 'utf16le').swap16(),
    ]) {
      expect(readAnyPlan(planFileText(bytes))).toEqual(readAnyPlan(text))
    }
    expect(outline(text.replace(/^ +/gm, (indent) => '\t'.repeat(indent.length >> 1)))).toEqual(EXPECTED[format])
  })
})

test('Spec Kit tasks may be headings, whose boxes are their steps', () => {
  const text =
    '### T-001: Store\n- [x] Column\n\n### T-002: Log\n- [ ] Line\n\n**Dependencies**: None\n\n### T-003: Show\n\n**Dependencies**: T-001'
  expect(outline(text)).toEqual(['T-001✓', 'T-001.1✓', 'T-002', 'T-002.1', 'T-003<T-001'])
})

test('Kiro’s waves replace the order of the file', () => {
  const waves = '```json\n{"waves": [{"tasks": ["1.3", "2"]}, {"tasks": ["1.1", "7"]}]}\n```'
  expect(outline(FIXTURES.kiro + waves)).toEqual(['1', '1.1✓<1.3<2', '1.2<1.1', '1.3', '2'])
  expect(findings(FIXTURES.kiro + waves)).toEqual(['unknown-dependency 10'])
})

test('Task Master’s tags are kept apart, and a subtask without a title goes by its description', () => {
  const tag = {
    tasks: [
      { id: 1, title: 'Store', subtasks: [{ id: '1.1', description: 'Column' }] },
      { id: 2, title: 'Show', dependencies: ['1.1'] },
    ],
  }
  expect(outline(JSON.stringify({ master: tag, next: tag }))).toEqual(['1', '1.1', '2<1.1'])
})

test('a GSD plan gives its key, truths and must-haves, and only shows its commands', () => {
  expect(readAnyPlan(FIXTURES.gsd)).toMatchObject({
    key: '03-02',
    earlierPlans: [{ key: '03-01', line: 4 }],
    criteria: ['A failed export runs again'],
    mustHaves: [
      { line: 11, pattern: 'backOff' },
      { line: 14, pattern: 'queue\\.push', to: null },
    ],
    tasks: [{ criterion: 'Three attempts are made', details: expect.stringContaining('Verify: make check') }, {}],
    findings: [],
  })
})

test('the feature of a test-first GSD plan is its task, with a file that only its steps name', () => {
  const text = [
    '<feature>\n<name>Back off</name>\n<files>src/retry.ts, src/retry.test.ts</files>',
    '<behavior>Each wait doubles</behavior>',
    '<implementation>\nUpdate src/retry.ts.\nUpdate src/queue.ts to call it.\n</implementation>\n</feature>',
  ].join('\n')
  expect(readAnyPlan(text)).toMatchObject({
    format: 'gsd',
    findings: [],
    tasks: [
      {
        title: 'Back off',
        criterion: 'Each wait doubles',
        files: [
          { path: 'src/retry.ts', intent: 'modify' },
          { path: 'src/retry.test.ts', intent: 'unknown' },
          { path: 'src/queue.ts', intent: 'modify', line: 7 },
        ],
      },
    ],
  })
})

test('with no checkbox, headings such as “Task 1:” are the tasks', () => {
  const text =
    '# Quick fix\n## Task 1: Count\nUpdate src/retry.ts\n## Task 2.1: Show\n## Task 03-01-02 — Log\n## Verification'
  expect(readAnyPlan(text).tasks).toMatchObject([
    { id: '1', title: 'Count', files: [{ path: 'src/retry.ts' }] },
    { id: '2', title: 'Show' },
    { id: '3', title: 'Log' },
  ])
})

test('the files that a section lists above its steps go with its first step', () => {
  const text = '### Counting\n**Files:**\n- Modify: `src/retry.ts`\n\n- [ ] Write the test\n- [ ] Pass it'
  expect(readAnyPlan(text).tasks.map(({ files }) => files)).toEqual([
    [{ path: 'src/retry.ts', intent: 'modify', basis: 'label', line: 3 }],
    [],
  ])
})

test('a list of tasks in JSON is read inside a code fence', () => {
  expect(outline('```json\n{"tasks": [{"id": 1, "title": "A", "status": "done"}]}\n```\n')).toEqual(['1✓'])
})

test('units are read under phases at the level of their section', () => {
  const text = '## Implementation Units\n## Phase A: Now\n### U1. A\n## Phase B\n### U2. B\n## Risks\n- **U3. C**'
  expect(outline(text)).toEqual(['U1', 'U2'])
})

test('a cycle, an unknown dependency and a repeated id are found on their lines', () => {
  const text = '- [ ] T1 A (depends on T2)\n- [ ] T2 B (depends on T1)\n- [ ] T3 C, after T9\n- [ ] T3 D'
  expect(findings(text)).toEqual(['duplicate-id 4', 'unknown-dependency 3', 'cycle 1'])
  expect(findings(FIXTURES.arreio.replace('None', 'U2, U7'))).toEqual([
    'unknown-dependency 14',
    'unknown-dependency 14',
    'cycle 14',
  ])
})

test('a stated dependency on a later task outranks the order of the file', () => {
  const text = '- [ ] T1 Show it (depends on T2)\n- [ ] T2 Store it'
  expect([outline(text), findings(text)]).toEqual([['T1<T2', 'T2'], []])
})

test('what looks like a task is read or reported, never dropped', () => {
  expect(findings(FIXTURES.speckit)).toEqual(['unreadable-line 14'])
  const text =
    '- [] Tight\n-[x] Tighter\n- [ Unclosed\n- [ ]\n- [x](https://example.test)\n\n> - [ ] Quoted\n\n```\n- [ ] Swallowed'
  expect(outline(text)).toEqual(['1', '2✓'])
  expect(findings(text)).toEqual([3, 4, 7, 10].map((line) => `unreadable-line ${line}`))
})

test.each([
  ['Update the limit in src/retry.ts:12.', ['modify src/retry.ts']],
  ['Create `app/(shop)/[id]/page.tsx` and update README.md', ['create app/(shop)/[id]/page.tsx', 'modify README.md']],
  ['Update the loader to use `src/next.ts`', ['unknown src/next.ts']],
  ['Add new keys to `messages/en.json`', ['modify messages/en.json']],
  ['Add 3 new keys from notes.md to `messages/en.json`', ['unknown notes.md', 'modify messages/en.json']],
  ['문서화(notes.md §2), `app/(shop)/a.ts`', ['unknown notes.md', 'unknown app/(shop)/a.ts']],
  ['Update the bar with the new colours in views/bar.njk', ['modify views/bar.njk']],
  ['Add a new hook in src/use-retry.ts, with its `_test.go`', ['create src/use-retry.ts']],
  ['Update the page to use the new src/clock.ts', ['create src/clock.ts']],
  ['Remove the flag from `src/flags.ts`', ['modify src/flags.ts']],
  [
    'Update Next.js, `@scope/pkg.js`, `next/font`, /api/a.json, https://example.test/a.md, `src/**/*.ts` and/or `res.json`',
    [],
  ],
  ['Fix `github.com/owner/tool.go`, `db/YYYYMMDD_add.sql` and `npm run x.js`', []],
])('the files of “%s”', (text, expected) => {
  expect(mentionedFiles(text, 1).map(({ intent, path }) => `${intent} ${path}`)).toEqual(expected)
})

test.each(
  [
    ['x'.repeat(2_000_001), 'at most 2 MB'],
    ['- [ ] Task\n'.repeat(150_000), 'at most 1,000 tasks'],
    ['<task>\n<name>A</name>\n</task>\n'.repeat(1_001), 'at most 1,000 tasks'],
    [JSON.stringify({ tasks: Array.from({ length: 1_001 }, (_, id) => ({ id, title: 'A' })) }), 'at most 1,000 tasks'],
    [
      `## Implementation Units\n${Array.from({ length: 201 }, (_, at) => `### U${at}. A\n`).join('')}`,
      'at most 200 units',
    ],
    [`{"tasks":${'['.repeat(100_000)}`, 'more than 50 deep'],
    [`${'- '.repeat(60)}[ ] Deep`, 'more than 50 deep'],
    [FIXTURES.gsd.replace('plan: 02', 'a: '.repeat(20_000)), 'frontmatter is nested'],
    [FIXTURES.arreio.replace('tier:', `x:\n- ${': '.repeat(20_000)}\ntier:`), 'frontmatter is nested'],
    [FIXTURES.arreio.replace('tier:', `x: ${']'.repeat(100_000)}\ntier:`), 'at most 100 kB'],
    [FIXTURES.arreio + 'more\n'.repeat(30_000), 'paragraph of over'],
    ['{\n"tasks": [1 2]}', 'Line 2 is not valid JSON'],
    ['# Notes\n\nNothing to do.', 'No task was found'],
    [' \n', 'empty'],
  ].map(([text, message]) => ({ text, message })),
)('refuses with “$message”', ({ text, message }) => {
  expect(() => readAnyPlan(text)).toThrow(message)
})

test('a task that runs on for 100,000 lines is read', () => {
  expect(outline(`- [ ] Long\n${'more\n'.repeat(100_000)}- [x] Short`)).toEqual(['1', '2✓'])
})

test('a list of files that holds 2 MB of long words is read', () => {
  const words = `- ${'a'.repeat(9_900)}\n`.repeat(200)
  expect(outline(`## Implementation Units\n### U1. A\n**Files:**\n${words}`)).toEqual(['U1'])
})

test('plans are found where their tools keep them, archived ones last', () => {
  const paths = [
    '.kiro/specs/a/tasks.md',
    'docs/plans/index.md',
    'docs/tasks.md',
    'openspec/changes/archive/b/tasks.md',
  ]
  expect(likelyPlans(paths).map(({ format }) => format)).toEqual(['kiro', 'openspec'])
})

test('an editor’s escapes leave ids, marks and paths as they were typed', () => {
  const text = '# Tasks\n- [x] T001 [P] Update src/rate_limit.py\n- [ ] T002 Update `src\\_a.py`'
  expect(readAnyPlan(text.replace(/(?<!\\)[[\]_]/g, '\\$&'))).toEqual(readAnyPlan(text))
})

test('a fenced example inside a plan stays an example', () => {
  expect(outline('# Plan\n- [ ] Write the template\n\n```markdown\n- [ ] An example\n- [ ] Another\n```')).toEqual([
    '1',
  ])
})

test('a terminal’s colour codes hide no task', () => {
  expect(outline('\x1b[32m- [x] Store it\x1b[0m\n- [ ] Show it')).toEqual(outline('- [x] Store it\n- [ ] Show it'))
})
