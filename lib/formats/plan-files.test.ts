import fc from 'fast-check'
import { remark } from 'remark'
import remarkFrontmatter from 'remark-frontmatter'
import remarkGfm from 'remark-gfm'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { after, CREATOR, makePlan, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { artifactMarkdown } from './artifact-markdown'
import { planFiles } from './plan-files'
import { taskMarkdown } from './task-markdown'
import { arbitraryPlan } from './testing/arbitrary-plan'

const KEY = '2027-01-04-001'
const sliced = () => after(makePlan(), { type: 'createTasks' })

/** As another tool would read it. */
function outline(markdown) {
  const blocks = remark().use(remarkFrontmatter).use(remarkGfm).parse(markdown).children
  return {
    fields: parse(blocks[0].value, { version: '1.1' }),
    sections: blocks.filter(({ depth }) => depth === 2).map(({ children }) => children[0].value),
    tables: blocks.filter(({ type }) => type === 'table'),
  }
}

test('a sliced plan has a file for each artifact and task, and both indexes', () => {
  expect(planFiles(sliced()).map(({ path }) => path)).toEqual([
    'docs/plans/index.md',
    `docs/plans/${KEY}-keep-queued-exports-across-a-restart.md`,
    ...['input', 'scope', 'research', 'design'].map((kind) => `docs/plans/.${kind}/${KEY}-${kind}.md`),
    `docs/plans/.grounding/${KEY}.json`,
    ...['index', 'T01-export-step-1', 'T02-export-step-2'].map((name) => `docs/tasks/${KEY}/${name}.md`),
  ])
})

test('an early plan has files only for what exists, and its current artifact is pending', () => {
  const plan = makePlan('discover')
  expect(planFiles(plan).map(({ path }) => path.split('/')[2])).toEqual(['.input', '.scope', '.grounding'])
  expect(outline(artifactMarkdown(plan, 'scope')).fields.status).toBe('pending')
})

test.each([
  ['-input.md', 'type timestamp source status', ['Task Description', 'Intended Behavior']],
  ['-scope.md', 'type scope-id domain status interactionMode', ['Problem', 'Intended Behavior', 'Success Criteria']],
  [
    '-research.md',
    'type research-id scope-id status interactionMode',
    ['Patterns Found', 'High-Risk Detection', 'Tech Stack'],
  ],
  [
    '-design.md',
    'type design-id scope-id research-id status interactionMode complexity tier_recommended',
    [
      'Approach',
      'High-Level Technical Design',
      'Implementation Units (Phased)',
      'Complexity Assessment',
      'Alternative Approaches Considered',
    ],
  ],
  [
    '-restart.md',
    'plan-id type title status tier tier_recommended complexity risk scope-id research-id design-id interactionMode created updated version',
    ['High-Level Technical Design', 'Implementation Units (Phased)', 'Risk Analysis & Mitigation'],
  ],
  [
    '-step-2.md',
    'id title plan-id unit tier status priority dependencies files estimated-effort timestamp',
    ['Goal', 'Acceptance Criterion', 'Steps', 'Test Scenarios', 'Dependencies', 'Notes'],
  ],
])('*%s has its required frontmatter and sections', (ending, keys, required) => {
  const { fields, sections } = outline(planFiles(sliced()).find(({ path }) => path.endsWith(ending)).content)
  expect(Object.keys(fields)).toEqual(expect.arrayContaining(keys.split(' ')))
  expect(sections).toEqual(expect.arrayContaining(required))
})

test.each([
  ['fast', []],
  ['standard', ['Keep them in memory', 'Ship on Monday', 'Write down how queues work']],
  ['deep', ['Keep them in memory', 'Ship on Monday', 'Write down how queues work', 'Watch the queue']],
])('a %s plan holds the sections of its tier', (tierPreference, held) => {
  const plan = makePlan()
  Object.assign(plan.delivery, { tierPreference, operations: 'Watch the queue' })
  plan.design.rolloutNotes = 'Ship on Monday'
  plan.scope.learningGaps = [{ domain: 'queues', followUp: 'Write down how queues work' }]
  const markdown = artifactMarkdown(plan, 'delivery')
  expect(
    ['Keep them in memory', 'Ship on Monday', 'Write down how queues work', 'Watch the queue'].filter((text) =>
      markdown.includes(text),
    ),
  ).toEqual(held)
})

test('skips and approved justifications are in the plan, with reason, names and times', () => {
  const plan = makePlan()
  Object.assign(plan.gates.discover, { status: 'skipped', skip: { by: CREATOR, at: '2027-01-04T09:00:00Z' } })
  const approved = {
    id: 'j',
    gate: 'deliver',
    reason: 'All new code',
    author: CREATOR,
    at: '2027-01-04T10:00:00Z',
    hash: '',
    status: 'approved',
    decision: { by: TEAMMATE, at: '2027-01-04T11:30:00Z', comment: '', runId: null, selfApproved: false },
  }
  plan.justifications = [approved, { ...approved, reason: 'No time', status: 'rejected' }]
  const markdown = artifactMarkdown(plan, 'delivery')
  expect(markdown).toContain('**Discover → Define** was skipped by Creator on 2027-01-04 09:00 UTC.')
  expect(markdown).toContain(
    'Creator wrote on 2027-01-04 10:00 UTC and Teammate approved on 2027-01-04 11:30 UTC:\n\n> All new code',
  )
  expect(markdown).not.toContain('No time')
  const { gates } = JSON.parse(planFiles(plan).find(({ path }) => path.endsWith('.json')).content)
  expect(gates[3]).toMatchObject({
    result: { confidence: 'HIGH' },
    justifications: [{ decision: { by: 'Teammate' } }, { status: 'rejected' }],
  })
})

test('a task’s file has one test, Red first, its dependencies and the learnings that apply', () => {
  const plan = sliced()
  const learning = { path: 'docs/learn/gotcha/a.md', title: '', domain: 'x', relevance: 'MEDIUM' }
  plan.scope.learnings = [
    { ...learning, summary: 'Flush before a restart' },
    { ...learning, summary: 'Round prices last' },
  ]
  const markdown = taskMarkdown(plan, plan.tasks[1])
  expect(outline(markdown).fields).toMatchObject({
    id: `${KEY}-T02`,
    dependencies: [`${KEY}-T01`],
    files: { modify: ['src/export/step2.ts'], test: ['src/export/step2.test.ts'] },
  })
  expect(markdown).toMatch(/1\. \*\*Red:.*step2\.test\.ts.*\n2\. \*\*Green:.*step2\.ts.*\n3\. \*\*Refactor:.*step2\.ts/)
  expect(markdown).toContain('Flush before a restart')
  expect(markdown).not.toContain('Round prices')
})

test('no text can break frontmatter, a section, a table or a path', () => {
  const known =
    /^(Overview|Approach|High-Level Technical Design|Implementation Units \(Phased\)|Alternative Approaches Considered|Risk Analysis & Mitigation|Operational \/ Rollout Notes|Related Learnings|Learning Gaps|Tasks)$/
  fc.assert(
    fc.property(arbitraryPlan, (plan) => {
      for (const { path } of planFiles(plan))
        expect(path).toMatch(/^docs\/(plans|tasks)\/(\.?[\w-]+\/)?[\w-]+\.(md|json)$/)
      const { fields, sections, tables } = outline(artifactMarkdown(plan, 'delivery'))
      expect(fields.title).toBe(plan.title)
      expect([...new Set(sections)].filter((name) => known.test(name))).toEqual(sections)
      expect(sections).toContain('Risk Analysis & Mitigation')
      for (const { children: rows } of tables) expect(new Set(rows.map(({ children }) => children.length)).size).toBe(1)
      for (const task of plan.tasks.slice(0, 2)) {
        const file = outline(taskMarkdown(plan, task))
        expect(file.fields).toMatchObject({ title: task.title, files: { test: [task.test] } })
        expect(file.sections.filter((name) => name !== 'Test Scenarios' && name !== 'Design')).toEqual([
          'Goal',
          'Acceptance Criterion',
          'Steps',
          'Acceptance Criteria',
          'Dependencies',
          'Notes',
        ])
      }
    }),
    { ...SEEDED, numRuns: 40 },
  )
})
