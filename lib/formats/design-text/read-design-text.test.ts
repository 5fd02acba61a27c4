import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import type { Plan } from '@/lib/engine/plan/plan'
import { arbitraryUnits, files, SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { after, afterEdit, makeDesign, makePlan, makeUnit, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { patchBetween, snapshotOf } from '@/lib/engine/units/patch'
import { parseDesignText } from './parse-design-text'
import { readDesignText } from './read-design-text'
import { writeDesignText } from './write-design-text'

const RUNS = { ...SEEDED, numRuns: 60 }
const textOf = (plan: Plan) => writeDesignText(snapshotOf(plan))
const read = (plan: Plan, text: string, facts?) =>
  readDesignText(parseDesignText(text), { design: snapshotOf(plan), seed: 'seed' }, facts)

/** `onto` is the plan as others have left it meanwhile. */
function saved(plan: Plan, text: string, onto = plan): Plan {
  const { design, problems } = read(plan, text)
  expect(problems).toEqual([])
  return after(onto, { type: 'rewriteDesign', patch: patchBetween(snapshotOf(plan), design) })
}

const criteria = (...entries: string[][]) => entries.map(([id, text]) => ({ id, text }))
const sliced = slicedPlan([
  makeUnit(1, {
    name: 'Store the queue',
    goal: 'It is on disk.',
    files: files('src/queue.ts', 'create src/store.ts'),
    criteria: criteria(['a', 'A queued export is on disk'], ['b', 'A full disk is reported']),
  }),
  makeUnit(2, {
    name: 'Retry',
    goal: 'None is lost.',
    dependsOn: ['u1'],
    criteria: criteria(['c', 'It is tried twice']),
  }),
])
const plan = after(sliced, { type: 'setTaskStatus', taskId: 'task-1', status: 'completed' })
const text = textOf(plan)
const lineOf = (source: string, part: string) => source.split('\n').findIndex((line) => line.includes(part)) + 1
const progress = ({ tasks }: Plan) =>
  tasks.map(({ label, unitId, status, retired }) => [label, unitId, status, retired])

it('reads any design that is left as it was written as no change at all', () => {
  const words = fc.oneof(fc.string({ maxLength: 12 }), fc.constantFrom('None', '- U1. x', 'Goal: a', ' a\nb ', '## c'))
  const base = makePlan('develop')
  fc.assert(
    fc.property(arbitraryUnits(words), words, words, (units, approach, name) => {
      const design = { ...makeDesign(units), approach, alternatives: [{ id: 'x', name, tradeOff: approach }] }
      const any = { ...base, design }
      expect(read(any, textOf(any))).toMatchObject({ problems: [], design: snapshotOf(any) })
    }),
    RUNS,
  )
})

it('knows any units again that were renamed, reordered and relabelled at once', () => {
  const base = makePlan('develop')
  fc.assert(
    fc.property(arbitraryUnits(), fc.nat(7), (drawn, turn) => {
      const units = drawn.map((unit) => ({
        ...unit,
        criteria: unit.criteria.map(({ id }) => ({ id, text: `Criterion ${id} holds` })),
      }))
      const edited = units
        .map((unit, at) => ({ ...unit, name: `Renamed ${at}`, number: units[(at + turn) % units.length].number }))
        .toReversed()
      const [before, typed] = [units, edited].map((each) => ({ ...base, design: makeDesign(each) }))
      const known = ({ id, number, criteria, dependsOn }) => ({ id, number, criteria, dependsOn })
      expect(read(before, textOf(typed)).design.units.map(known)).toEqual(units.toReversed().map(known))
    }),
    RUNS,
  )
})

it('either keeps a word that is typed on any line, or names a line', () => {
  const lines = text.split('\n')
  const start = fc.constantFrom(
    '',
    '- ',
    '  - ',
    '    - ',
    '      ',
    '# ',
    '## ',
    '### ',
    '> ',
    '| ',
    '  - **Note:** ',
    '**N:** ',
  )
  fc.assert(
    fc.property(fc.nat(lines.length - 1), start, fc.boolean(), (at, opening, isOwnLine) => {
      const typed = isOwnLine ? lines.toSpliced(at, 0, `${opening}zebra`) : lines.with(at, `${lines[at]} zebra`)
      const { design, problems } = read(plan, typed.join('\n'))
      expect(problems.length > 0 || JSON.stringify(design).includes('zebra'), typed.join('\n')).toBe(true)
    }),
    { ...SEEDED, numRuns: 600 },
  )
})

describe('saving', () => {
  it('keeps the task of a criterion that is moved and reworded, and numbers a new unit', () => {
    const typed = text
      .replace('    - A queued export is on disk\n', '')
      .replace(
        '\n## High-level',
        '- U1. Flush\n  - Depends on: U2\n  - Criteria:\n    - Each queued export is on disk at once\n\n## High-level',
      )
    const next = saved(plan, typed)
    const added = next.design.units[2]
    expect(added).toMatchObject({ number: 3, name: 'Flush', dependsOn: ['u2'], criteria: [{ id: 'a' }] })
    expect(progress(next)).toContainEqual(['T01', added.id, 'completed', false])
    expect(saved(plan, typed, next).design).toEqual(next.design)
  })

  it('keeps what a teammate wrote meanwhile, and is refused where both changed the same words', () => {
    const theirs = afterEdit(
      afterEdit(plan, 'unit.u1.name', 'Keep the queue', { actor: TEAMMATE }),
      'unit.u2.files',
      [],
    )
    const next = saved(plan, text.replace('None is lost.', 'All arrive.'), theirs)
    expect(next.design.units).toMatchObject([{ name: 'Keep the queue' }, { goal: 'All arrive.', files: [] }])
    expect(progress(next)).toEqual(progress(plan))
    expect(() => saved(plan, text.replace('Store the', 'Save the'), theirs)).toThrow('The name of U1 changed')
  })

  it('infers the intent only of a path that is given none', () => {
    const facts = new Map(
      ['new.ts', 'said.ts'].map((path) => [path, { path, exists: false, isTest: false, meant: null }]),
    )
    const typed = text.replace('`src/queue.ts`', '`src/queue.ts`, `said.ts`\n    - new.ts')
    expect(read(plan, typed, facts).design.units[0].files).toEqual(
      files('src/queue.ts', 'said.ts', 'create new.ts', 'create src/store.ts'),
    )
  })
})

it.each([
  ['- U2. **Retry**', '- **Retry**', 'belongs to no part of a unit'],
  ['`src/queue.ts`', '`src/queue.ts`, src/lost.ts', 'each in `backticks`'],
  ['**Dependencies:** U1', '**Dependencies:** U9', 'There is no unit U9'],
  ['It is tried twice', 'x'.repeat(1001), 'at most 1,000 characters'],
  ['## Rollout notes', '## Risks', 'no such section'],
  ['Write each queued', '```\nWrite each queued', 'never closed'],
])('names the line where %j became unreadable', (old, typed, message) => {
  const line = lineOf(text, old)
  expect(read(plan, text.replace(old, typed)).problems).toContainEqual({
    line,
    message: expect.stringContaining(message),
  })
})
