import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { planDocument } from './plan-document'
import { readPlan } from './read-plan'
import { arbitraryPlan } from './testing/arbitrary-plan'
import { SAMPLE_PLAN } from './testing/sample-plan'
import { writePlan } from './write-plan'

const unitsOf = (body) => readPlan(`## Implementation Units\n\n${body}\n`).plan.units

test('writing and then reading any plan, whatever text it holds, gives the same plan', () => {
  fc.assert(
    fc.property(arbitraryPlan, (plan) => {
      const document = planDocument(plan)
      expect(readPlan(writePlan(document))).toEqual({ plan: document, problems: [], warnings: [] })
    }),
    SEEDED,
  )
})

test('ordinary Markdown is written as it was typed', () => {
  const technicalDesign = '### Flow\n\nUse `Map<K, V>`.\n\n```mermaid\ngraph LR\n## no heading\n```'
  expect(writePlan({ ...readPlan(SAMPLE_PLAN).plan, technicalDesign })).toContain(
    `\n\n${technicalDesign}\n\n## Implementation`,
  )
})

test('units may be headings, with their fields as paragraphs', () => {
  const [unit] = unitsOf(
    '### U4. Keep jobs\n\n**Goal:** Jobs\nlast.\n**Depends on:** U1-U3 (not U9)\n\n**Acceptance criteria**\n- [ ] One that\n  wraps\n- Two',
  )
  expect(unit).toMatchObject({
    number: 4,
    name: 'Keep jobs',
    goal: 'Jobs last.',
    dependsOn: ['U1', 'U2', 'U3'],
    criteria: [{ text: 'One that wraps' }, { text: 'Two' }],
  })
})

test('a remark beside a path is no path, and brackets in a path are no remark', () => {
  const [unit] = unitsOf(
    '- U1. A\n  - Files:\n    - Test: `t/a.cpp` (`CASE-1`, `CASE-2`)\n    - Create: app/(shop)/a.ts (new), b.ts\n    - Delete: None\n    - Modify:\n      - `c.ts` - calls `run`',
  )
  expect(unit.files.map(({ intent, path }) => `${intent} ${path}`)).toEqual([
    'test t/a.cpp',
    'create app/(shop)/a.ts',
    'create b.ts',
    'modify c.ts',
  ])
})

test('units may be the rows of a table', () => {
  expect(unitsOf('| Unit | Description | Acceptance Criterion |\n|-|-|-|\n| U3 | Keep jobs | a \\| b |')).toMatchObject(
    [{ number: 3, name: 'Keep jobs', criteria: [{ text: 'a | b' }] }],
  )
})

test('what looks like a unit in a fence, a comment or another section is none', () => {
  expect(
    unitsOf('```\n- U7. Fenced\n```\n\n<!--\n- U8. Hidden\n-->\n\n- U1. Real\n\n## Notes\n\n- U9. Elsewhere').map(
      ({ id }) => id,
    ),
  ).toEqual(['U1'])
})

test('a unit that cannot be read is reported with its line, and its criteria go to no other unit', () => {
  const { problems, plan } = readPlan(SAMPLE_PLAN.replace('- U2. **Old', '- Second: **Old'))
  expect(problems).toEqual([expect.stringMatching(/^Line 37: these criteria belong to no unit/)])
  expect(plan.units[0].criteria).toHaveLength(1)
})

test('a bullet under a criterion is a detail of it, and an unknown field is passed over', () => {
  const [unit] = unitsOf(
    '- U1. A\n  - **Acceptance Criteria:**\n    - It lists:\n      - jobs\n      - errors\n    - It sorts\n  - **Notes:**\n    - Test: by hand',
  )
  expect(unit).toMatchObject({ criteria: [{ text: 'It lists: jobs; errors' }, { text: 'It sorts' }], files: [] })
})
