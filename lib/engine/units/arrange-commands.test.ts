import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import type { CommandInput } from '@/lib/engine/plan/decide'
import type { Plan } from '@/lib/engine/plan/plan'
import { difference } from '@/lib/engine/history/difference'
import { contentOf } from '@/lib/engine/history/content'
import { Refused } from '@/lib/engine/refusal'
import { sliceUnits } from '@/lib/engine/tasks/slice-units'
import { liveTasks } from '@/lib/engine/tasks/task'
import { arbitraryUnits, files, SEEDED } from '@/lib/engine/tasks/testing/arbitrary-units'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { findCycles } from '@/lib/engine/tasks/unit-order'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { after, afterEdit, makeDesign, makePlan, makeUnit, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { patchOfStep, reversed } from './patch'
import { ROW_LISTS, rowKey, rowsIn } from './rows'

const RUNS = { ...SEEDED, numRuns: 50 }
const unitsOf = (plan: Plan) => plan.design.units
const pick = <Item>(items: Item[], number: number) => items[number % items.length]
const undoOf = (before: Plan, done: Plan): CommandInput => ({
  type: 'undo',
  patch: reversed(patchOfStep(before, done)),
  step: 'a step',
})

/** One thing that someone might do to these units, chosen by numbers. */
function stepOn(plan: Plan, [kind, a, b, c, d]: number[], kinds = 4): CommandInput {
  const [one, other] = [pick(unitsOf(plan), a), pick(unitsOf(plan), b)]
  const list = pick([...ROW_LISTS], c)
  const keys = (unit = one, of = list) => rowsIn(unit, of).map(rowKey)
  const some = (of) => keys(one, of).filter((_, at) => (d >> at) & 1)
  const rows = { files: some('files'), criteria: some('criteria'), scenarios: some('scenarios') }
  const steps: CommandInput[] = [
    { type: 'moveUnit', unitId: one.id, before: c % 4 ? other.id : null },
    {
      type: 'moveRow',
      list,
      row: pick(keys(), d) ?? '',
      from: one.id,
      to: other.id,
      before: keys(other)[a % 4] ?? null,
    },
    { type: 'splitUnit', unitId: one.id, newUnitId: `new${plan.revision}`, name: 'Split off', rows },
    { type: 'mergeUnits', unitId: one.id, into: other.id },
    { type: 'removeUnit', unitId: one.id },
  ]
  return steps[kind % (unitsOf(plan).length > 1 ? kinds : 4)]
}

function attempt(plan: Plan, command: CommandInput, context = {}): Plan {
  try {
    return after(plan, command, context)
  } catch (error) {
    if (error instanceof Refused) return plan
    throw error
  }
}

const choice = fc.array(fc.nat(255), { minLength: 5, maxLength: 5 })
const choices = fc.array(choice, { minLength: 1, maxLength: 6 })
const names = fc.constantFrom('An export is kept', 'Retry the job', 'Changes b.ts only', '導出')
const SLICED = slicedPlan()
/** With tasks, every second of which is done. */
const underWay = arbitraryUnits(names).map((units) => {
  const plan = {
    ...SLICED,
    design: { ...makeDesign(units), nextUnitNumber: 41 },
    tasks: sliceUnits({ units, testExamples: [], risks: [] }),
  }
  return { ...plan, tasks: plan.tasks.map((task, at) => (at % 2 ? task : { ...task, status: 'completed' as const })) }
})
const progressOf = (plan: Plan) =>
  Object.fromEntries(
    liveTasks(plan.tasks).map(({ id, label, criterionId, status }) => [criterionId, [id, label, status]]),
  )

describe('any moves, splits and merges', () => {
  it('keep every task with its progress, every path, and each label for one unit', () => {
    fc.assert(
      fc.property(underWay, choices, (start, steps) => {
        const end = steps.reduce((plan, step) => attempt(plan, stepOn(plan, step)), start)
        const paths = (plan: Plan) =>
          new Set(unitsOf(plan).flatMap((unit) => unit.files.flatMap(({ path }) => path.trim() || [])))
        expect(progressOf(end)).toEqual(progressOf(start))
        expect(paths(end)).toEqual(paths(start))
        expect(findCycles(unitsOf(end))).toEqual([])
        expect(new Set(unitsOf(end).map(({ number }) => number)).size).toBe(unitsOf(end).length)
        expect(end.design.dismissedFindings).toBeUndefined()
        for (const unit of unitsOf(end))
          for (const { id } of criteriaOf(unit))
            expect(end.tasks.find((task) => task.criterionId === id).unitId).toBe(unit.id)
      }),
      RUNS,
    )
  })

  it('are undone and redone exactly, as are removals, and an undo that arrives twice is one', () => {
    fc.assert(
      fc.property(underWay, choices, (start, steps) => {
        const plans = [start]
        for (const step of steps) {
          const next = attempt(plans.at(-1), stepOn(plans.at(-1), step, 5))
          if (patchOfStep(plans.at(-1), next)) plans.push(next)
        }
        let plan = plans.at(-1)
        for (let at = plans.length - 1; at > 0; at--) {
          const undo = undoOf(plans[at - 1], plans[at])
          plan = after(plan, undo)
          expect(unitsOf(plan)).toEqual(unitsOf(plans[at - 1]))
          expect(unitsOf(attempt(plan, undo))).toEqual(unitsOf(plan))
        }
        expect(progressOf(plan)).toEqual(progressOf(start))
        for (let at = 1; at < plans.length; at++)
          plan = after(plan, { type: 'redo', patch: patchOfStep(plans[at - 1], plans[at]), step: 'a step' })
        expect(unitsOf(plan)).toEqual(unitsOf(plans.at(-1)))
      }),
      RUNS,
    )
  })

  it('are undone around what a teammate wrote or removed since, or not at all', () => {
    fc.assert(
      fc.property(underWay, choice, choice, (start, step, [kind, a, b]) => {
        const done = attempt(start, stepOn(start, step, 5))
        fc.pre(patchOfStep(start, done) !== null)
        const { id, criteria, files: listed } = pick(unitsOf(done), a)
        const row = pick(criteria, b)
        fc.pre(row !== undefined)
        const [field, value] = pick(
          [
            ['goal', 'Theirs'],
            ['files', [...listed, { path: 'Theirs', intent: 'create' }]],
            ['criteria', criteria.map((each) => (each === row ? { ...row, text: 'Theirs' } : each))],
            ['criteria', criteria.filter((each) => each !== row)],
          ] as const,
          kind,
        )
        const edited = afterEdit(done, `unit.${id}.${field}`, value, { actor: TEAMMATE })
        const undone = unitsOf(attempt(edited, undoOf(start, done)))
        const ids = undone.flatMap((unit) => unit.criteria.map((criterion) => criterion.id))
        expect(new Set(ids).size).toBe(ids.length)
        if (kind % 4 === 3) expect(ids).not.toContain(row.id)
        else expect(JSON.stringify(undone)).toContain('Theirs')
      }),
      RUNS,
    )
  })
})

describe('three units in a row', () => {
  const units = [
    makeUnit(1, { files: files('create src/a.ts', 'src/b.ts') }),
    makeUnit(2, { dependsOn: ['u1'], files: files('src/a.ts', 'src/b.ts') }),
    makeUnit(3, { dependsOn: ['u2'] }),
  ]
  const risks = [{ id: 'r1', risk: 'Loss', impact: 'HIGH' as const, mitigation: 'Copy', unitIds: ['u2'] }]
  const delivery = { overview: 'Keep them.', tierPreference: null, risks, operations: '' }
  const plan = makePlan('deliver', { design: makeDesign(units), delivery })
  const move = { type: 'moveRow', list: 'criteria', row: 'c1', from: 'u1', to: 'u2', before: 'c2' } as const

  it('a merge lists a file once, and takes over what waited for the unit and its risks', () => {
    const merged = after(plan, { type: 'mergeUnits', unitId: 'u2', into: 'u1' })
    expect(unitsOf(merged)).toMatchObject([{ files: units[0].files, dependsOn: [] }, { dependsOn: ['u1'] }])
    expect(merged.delivery.risks[0].unitIds).toEqual(['u1'])
    expect(after(merged, undoOf(plan, merged)).delivery.risks).toEqual(risks)
  })

  it('a merge around the middle one is refused, and names it', () => {
    expect(() => after(plan, { type: 'mergeUnits', unitId: 'u3', into: 'u1' })).toThrow(
      'U2 must be built between U3 and U1',
    )
  })

  it('what waited for a unit waits for both its parts, and a repeat makes no third', () => {
    const split = { type: 'splitUnit', unitId: 'u2', newUnitId: 'n', name: 'Part', rows: { criteria: ['c2'] } }
    const parts = unitsOf(after(after(plan, split), split))
    expect(parts.map(({ number, dependsOn }) => [number, dependsOn])).toEqual([
      [1, []],
      [2, ['u1']],
      [4, ['u1']],
      [3, ['u2', 'n']],
    ])
    expect(() => after(plan, { ...split, rows: {} })).toThrow('Choose at least one')
  })

  it('an undo takes a criterion back in the words that a teammate has given it', () => {
    const moved = after(plan, move)
    const reworded = [{ id: 'c1', text: 'In other words' }, ...units[1].criteria]
    const undone = after(afterEdit(moved, 'unit.u2.criteria', reworded, { actor: TEAMMATE }), undoOf(plan, moved))
    expect(unitsOf(undone).map(({ criteria }) => criteria)).toEqual([
      [reworded[0]],
      units[1].criteria,
      units[2].criteria,
    ])
  })

  it('an undo leaves a criterion where a teammate has moved it on to', () => {
    const moved = after(plan, move)
    const further = after(moved, { ...move, from: 'u2', to: 'u3' }, { actor: TEAMMATE })
    expect(unitsOf(after(further, undoOf(plan, moved)))).toEqual(unitsOf(further))
    expect(() => after(further, move)).toThrow('no longer in U1')
  })

  it('the history shows a new order', () => {
    const moved = after(plan, { type: 'moveUnit', unitId: 'u3', before: 'u1' })
    expect(difference(contentOf(plan), contentOf(moved))).toMatchObject([
      { sections: [{ before: 'U1, U2, U3', after: 'U3, U1, U2' }] },
    ])
  })

  it('one with no name is neither checked nor moved on from', () => {
    const unnamed = afterEdit(makePlan('develop', { design: makeDesign(units) }), 'unit.u2.name', ' \u200B')
    for (const command of [
      { type: 'advance', from: 'develop' },
      { type: 'runGate', gate: 'develop' },
      { type: 'skipGate', gate: 'develop' },
    ] as const)
      expect(() => after(unnamed, command)).toThrow('U2 has no name')
  })
})
