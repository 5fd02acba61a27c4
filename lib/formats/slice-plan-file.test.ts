import fc from 'fast-check'
import { expect, test } from 'vitest'
import { previewSlicing } from '@/lib/engine/tasks/preview-slicing'
import { files, SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { after, afterEdit, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { artifactMarkdown } from './artifact-markdown'
import { planFileText } from './plan-file-text'
import { taskManifest } from './manifest'
import { slicePlanFile } from './slice-plan-file'
import { arbitraryPlan } from './testing/arbitrary-plan'
import { SAMPLE_PLAN as PLAN } from './testing/sample-plan'

const { manifest } = slicePlanFile(PLAN)
const downloaded = (plan) => slicePlanFile(artifactMarkdown(plan, 'delivery')).manifest

test('the manifest has one entry a criterion', () => {
  expect(manifest).toMatchObject({ 'plan-id': '2027-01-04-001', 'task-count': 3, interactionMode: 'autopilot' })
  expect(manifest.tasks[0]).toEqual({
    id: '2027-01-04-001-T01',
    path: 'docs/tasks/2027-01-04-001/T01-keep-queued-exports.md',
    unit: 'U1',
    acceptance_criterion: 'A queued export is still queued after a restart',
    priority: 'P0',
    dependencies: [],
    test: 'src/export/jobs.test.ts',
  })
  expect(manifest.tasks[2]).toMatchObject({
    unit: 'U2b',
    acceptance_criterion: 'Test: the café’s `list()` is empty',
    priority: 'P1',
    dependencies: ['2027-01-04-001-T01'],
  })
})

const LABELS = /^#+ .*|\*\*[\w ]+:\*\*|^[\w-]+:|(?:Create|Modify|Test): `|U\d|None|High|LOW|fast|autopilot|Impact/gm

test.each(
  Object.entries({
    CRLF: PLAN.replaceAll('\n', '\r\n'),
    CR: PLAN.replaceAll('\n', '\r'),
    'a BOM': `\uFEFF${PLAN}`,
    'UTF-16 LE': Buffer.from(`\uFEFF${PLAN}`, 'utf16le'),
    'UTF-16 BE with no BOM': Buffer.from(PLAN, 'utf16le').swap16(),
    'Windows-1252': Buffer.from(PLAN.replaceAll('’', '\x92'), 'latin1'),
    'a fence around it': `\`\`\`markdown\n${PLAN}\n\`\`\`\n`,
    'a chat’s words and a fence': `Here is the plan:\n\n~~~\n${PLAN}\n~~~\n\nShall I start?`,
    'every sign escaped': PLAN.replace(/[-#*_`[\]|\\]/g, '\\$&'),
    'escaped checkboxes': PLAN.replace(/^( *- )(U\d|A queued)/gm, '$1\\[ \\] $2'),
    'a tab for two spaces': PLAN.replace(/^ +/gm, (indent) => '\t'.repeat(indent.length / 2)),
    'a tab for four spaces': PLAN.replace(/^ {4}/gm, '\t'),
    'tabs after bullets': PLAN.replace(/^( *)- /gm, '$1-\t'),
    'double indents': PLAN.replace(/^ +/gm, '$&$&'),
    'no-break spaces in indents': PLAN.replace(/^ +/gm, (indent) => '\u00a0'.repeat(indent.length)),
    'no-break spaces in its text': PLAN.replace(/(?<=[a-z|]) (?=[a-zA-Z])/g, '\u00a0'),
    'colour codes': PLAN.replace(/^\| The.*/m, '\x1b[32m$&\x1b[0m'),
    'plain labels': PLAN.replaceAll('**', ''),
    'colons outside the bold': PLAN.replaceAll(':**', '**:'),
    'bold unit labels': PLAN.replace(/(U\d\.) \*\*/g, '**$1 '),
    'paths without backticks': PLAN.replace(/`([\w/]+\.[\w.]+)`/g, '$1'),
    stars: PLAN.replace(/^( *)- /gm, '$1* '),
    pluses: PLAN.replace(/^( *)- /gm, '$1+ '),
    dots: PLAN.replace(/^( *)- /gm, '$1• '),
    numbers: PLAN.replace(/^( *)- /gm, '$11. '),
    'upper case': PLAN.replace(LABELS, (label) => label.toUpperCase()),
    'lower case': PLAN.replace(LABELS, (label) => label.toLowerCase()).replace('test: the', 'Test: the'),
    'a title above the frontmatter': `\n# Exports\n\n${PLAN}`,
    'unclosed frontmatter': PLAN.replace('autopilot\n---', 'autopilot'),
    'empty lines and trailing spaces': PLAN.replace(/^( *- .*)$/gm, '$1  \n'),
    'deeper headings': PLAN.replace(/^#/gm, '##'),
  }),
)('a plan saved with %s gives the same manifest', (_, saved) => {
  expect(slicePlanFile(planFileText(Buffer.from(saved))).manifest).toEqual(manifest)
})

test('all that a plan lacks is named at once', () => {
  const lacking = PLAN.replace(/^(tier|risk): .*\n/gm, '').replace(/ +- A queued.*\n/, '')
  expect(() => slicePlanFile(lacking)).toThrow(
    /lacks tier and risk.*\n- U1 has no acceptance criterion.*\nGo back to the Plan step/,
  )
})

test.each([
  ['is empty', ' \n', 'The plan is empty'],
  ['has no frontmatter', '# Notes', 'lacks plan-id, tier, complexity and risk'],
  ['has a cycle', PLAN.replace('None', 'U2'), 'U1 → U2 → U1'],
  ['names an unknown unit', PLAN.replace('None', 'U9'), 'U1 depends on U9, an unknown unit'],
  ['repeats a unit', PLAN.replace('- U2.', '- U1.'), 'More than one unit is labelled U1'],
  [
    'has broken YAML',
    PLAN.replace('"Exports: keep them"', 'Exports: keep them'),
    /Line 4: .*title: Exports: keep them/,
  ],
  ['has failed', PLAN.replace('complete', 'failed'), 'Its status is “failed”'],
  ['is another artifact', PLAN.replace('type: plan', 'type: design'), 'Its type is “design”'],
  ['has a path for an id', PLAN.replace('2027-01-04-001', '../up'), 'is not of the form'],
  ['is nested too deep', `${PLAN}\n${'- '.repeat(51)}x`, 'nested more than 50 deep'],
  ['has too many units', PLAN.replace('- U2.', `${'- U3. More\n'.repeat(199)}- U2.`), 'at most 200 units'],
  [
    'has too many tasks',
    PLAN.replace('    - Expired', `${'    - More\n'.repeat(998)}    - Expired`),
    'at most 1,000 tasks',
  ],
  [
    'is far too long to parse',
    PLAN.replace('    - Expired', `${'    - More\n'.repeat(60_000)}    - Expired`),
    'make 60,003',
  ],
])('a plan that %s is refused', (_, text, message) => {
  expect(() => slicePlanFile(text)).toThrow(message)
})

test('a missing or invalid mode, an unknown tier and an oversized criterion only warn', () => {
  const odd = PLAN.replace('interactionMode: autopilot\n', '')
    .replace('tier: fast', 'tier: thin')
    .replace('listed\n', 'listed (over a day)\n')
  expect(slicePlanFile(odd)).toMatchObject({
    manifest: { interactionMode: 'smart', 'task-count': 3 },
    warnings: [/no interactionMode/, /tier “thin”/, /over a day of work/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  })
  expect(slicePlanFile(PLAN.replace('autopilot', 'fast')).warnings).toEqual([
    expect.stringContaining('so smart is used'),
  ])
})

test('a downloaded plan gives the board’s manifest', () => {
  fc.assert(
    fc.property(
      arbitraryPlan.filter(({ tasks }) => tasks.length > 0),
      (plan) => {
        expect(downloaded(plan)).toEqual(taskManifest(plan))
        expect(downloaded({ ...plan, tasks: [] })).toEqual(taskManifest(plan))
      },
    ),
    { ...SEEDED, numRuns: 60 },
  )
})

test('it still does after a split, a chosen priority and slicing again', () => {
  let plan = after(makePlan(), { type: 'createTasks' })
  plan = after(plan, { type: 'setTaskPriority', taskId: plan.tasks[0].id, priority: 'P2' })
  plan = after(plan, { type: 'splitCriterion', unitId: 'u1', criterionId: 'c1', parts: ['One', 'Two'] })
  plan.design.units = [{ ...plan.design.units[0], dependsOn: ['u3'] }, makeUnit(3)]
  plan.tasks = previewSlicing(plan).tasks
  expect(downloaded(plan).tasks.map(({ id, priority }) => `${id.slice(15)} ${priority}`)).toEqual([
    'T03 P0',
    'T01a P2',
    'T01b P2',
  ])
  expect(downloaded(plan)).toEqual(taskManifest(plan))
})

test('it still does after a person chose a task’s title and test', () => {
  const titled = afterEdit(
    slicedPlan([makeUnit(1, { files: files('a.ts', 'test a.test.ts') }), makeUnit(2)]),
    'task.task-1.title',
    'Keep a | b',
  )
  const plan = afterEdit(titled, 'task.task-1.test', 'test/disk.test.ts')
  const { manifest } = slicePlanFile(artifactMarkdown(plan, 'delivery'))
  expect(manifest).toEqual(taskManifest(plan))
  expect(manifest.tasks[0]).toMatchObject({
    path: expect.stringContaining('T01-keep-a-b.md'),
    test: 'test/disk.test.ts',
  })
})
