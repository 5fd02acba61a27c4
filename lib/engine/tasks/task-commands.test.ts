import { expect, test } from 'vitest'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import { subjectHash } from '@/lib/engine/gates/subject'
import { versionOf } from '@/lib/engine/plan/fields'
import { ALWAYS, awaitingSignOff } from '@/lib/engine/reviews/testing/reviewed'
import { after, afterEdit, afterRun, CREATOR, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { dependenciesIn } from './prerequisites'
import { criteria, files } from './testing/arbitrary-units'
import { checkedAgain } from './testing/sliced-plan'

const create = (plan = makePlan()) => after(plan, { type: 'createTasks' })
const mark = (plan, at, status, reason?) =>
  after(plan, { type: 'setTaskStatus', taskId: plan.tasks[at].id, status, reason })
const split = (plan, parts = ['First half', 'Second half']) =>
  after(plan, { type: 'splitCriterion', unitId: 'u1', criterionId: 'c1', parts })
const reworded = (plan) => afterEdit(plan, 'unit.u1.criteria', [{ id: 'c1', text: 'Reworded' }])

test('no task exists until someone says yes, and a second yes changes nothing', () => {
  expect(makePlan()).toMatchObject({ slicing: 'unasked', tasks: [] })
  const plan = create()
  expect(plan).toMatchObject({ slicing: 'created', tasks: [{ label: 'T01' }, { label: 'T02' }] })
  expect(create(plan)).toEqual(plan)
})

test('no leaves the plan without tasks, and can be taken back', () => {
  const declined = after(makePlan(), { type: 'declineTasks' })
  expect(declined).toMatchObject({ slicing: 'declined', tasks: [] })
  expect(create(declined).tasks).toHaveLength(2)
  expect(() => after(create(), { type: 'declineTasks' })).toThrow('exist already')
})

test('a plan that lacks only its sign-off is told so', () => {
  expect(() => after(awaitingSignOff(), { type: 'createTasks' }, ALWAYS)).toThrow('waits for its sign-off')
})

test('tasks are created only in Complete, with the last gate settled', () => {
  expect(() => create(makePlan('deliver'))).toThrow('Pass that check first')
  expect(() => create(reworded(makePlan()))).toThrow('Pass that check first')
})

test('a plan that cannot be sliced says why and points back to Deliver', () => {
  expect(() => create(checkedAgain(afterEdit(makePlan(), 'unit.u1.dependsOn', ['u2'])))).toThrow(
    /U1 → U2 → U1.*back to the Plan step/,
  )
})

test.each(['blocked', 'skipped'])('a %s task needs a reason, which goes when it moves on', (status) => {
  expect(() => mark(create(), 0, status, ' ')).toThrow(`Say why T01 is ${status}`)
  const plan = mark(create(), 0, status, 'No access')
  expect(plan.tasks[0]).toMatchObject({ status, statusReason: 'No access' })
  expect(mark(plan, 0, 'in-progress').tasks[0].statusReason).toBeNull()
})

test('slicing again keeps a status and a priority that someone set', () => {
  const started = mark(create(), 0, 'for-review')
  const plan = after(started, { type: 'setTaskPriority', taskId: started.tasks[0].id, priority: 'P2' })
  expect(create(checkedAgain(reworded(plan))).tasks[0]).toMatchObject({
    label: 'T01',
    criterion: 'Reworded',
    status: 'for-review',
    priority: 'P2',
  })
})

test('a retired task cannot change', () => {
  const plan = create(checkedAgain(after(create(), { type: 'removeUnit', unitId: 'u2' })))
  expect(() => mark(plan, 1, 'completed')).toThrow('T02 was retired')
})

test('an oversized criterion is split in two before the tasks are created, and no gate reopens', () => {
  const unit = makeUnit(1, {
    files: files('a.ts', 'b.ts', 'c.ts', 'd.ts', 'e.ts', 'f.ts'),
    criteria: criteria('It is typed'),
  })
  const before = makePlan('complete', { design: makeDesign([unit]) })
  const plan = create(before)
  expect(plan.design.units[0].criteria.map(({ text }) => text)).toEqual([
    'It is typed (files: `a.ts`, `b.ts`, `c.ts`)',
    'It is typed (files: `d.ts`, `e.ts`, `f.ts`)',
  ])
  expect(plan.tasks.map(({ label }) => label)).toEqual(['T01', 'T02'])
  expect(Object.values(plan.gates).map(({ status }) => status)).toEqual(Array(4).fill('checked'))
  expect(versionOf(plan, 'unit.u1.criteria')).toBe(versionOf(before, 'unit.u1.criteria') + 1)
})

test('a task that is split becomes T01a and T01b, and what waited for it waits for both', () => {
  const plan = split(mark(create(), 0, 'in-progress'))
  const { tasks } = plan
  expect(tasks.map(({ label, status }) => `${label} ${status}`)).toEqual([
    'T01a in-progress',
    'T01b not-started',
    'T02 not-started',
  ])
  expect(dependenciesIn(plan)(tasks[2])).toEqual([tasks[0].id, tasks[1].id])
  expect(split(split(create())).tasks.map(({ label }) => label)).toEqual(['T01a', 'T01c', 'T01b', 'T02'])
})

test('a split keeps an approval standing, but does not revive a gate that was due', () => {
  const plan = makePlan()
  plan.gates.deliver.status = 'overridden'
  const hash = subjectHash(plan, 'deliver')
  plan.justifications.push({
    id: 'j',
    gate: 'deliver',
    reason: 'New ground',
    author: CREATOR,
    at: plan.createdAt,
    hash,
    status: 'approved',
    decision: null,
  })
  expect(split(plan)).toMatchObject({
    gates: { deliver: { status: 'overridden' } },
    justifications: [{ status: 'approved' }],
  })
  expect(lastGateSettled(split(reworded(plan)))).toBe(false)
})

test('a split cannot bring in a new path or a blank part', () => {
  expect(() => split(create(), ['One', 'Two, in src/new.ts'])).toThrow('src/new.ts is not a file of U1')
  expect(() => split(create(), ['One', ' '])).toThrow('cannot be blank')
})

test('removing one dependency breaks a cycle', () => {
  const cyclic = afterEdit(makePlan(), 'unit.u1.dependsOn', ['u2'])
  const plan = create(checkedAgain(afterEdit(cyclic, 'unit.u2.dependsOn', [])))
  expect(plan.tasks.map(({ unitLabel }) => unitLabel)).toEqual(['U2', 'U1'])
})

test('a plan with no unit, or a unit with no criterion, is refused by name', () => {
  const plan = makePlan()
  const gated = (units) => {
    const changed = { ...plan, design: makeDesign(units) }
    for (const gate of ['develop', 'deliver']) changed.gates[gate].hash = subjectHash(changed, gate)
    return changed
  }
  expect(() => create(gated([]))).toThrow(/no implementation units.*back to the Plan step/)
  expect(() => create(gated([makeUnit(1, { criteria: [] })]))).toThrow(
    /U1 has no acceptance criterion.*back to the Plan step/,
  )
})

test.each(['detailed', 'smart', 'autopilot'])('%s mode, too, asks before it creates tasks', (mode) => {
  let plan = after({ ...makePlan('deliver'), mode }, { type: 'advance', from: 'deliver' })
  plan = afterRun(plan)
  if (plan.checkpoint) plan = after(plan, { type: 'advance', from: 'deliver' })
  expect(plan).toMatchObject({ phase: 'complete', slicing: 'unasked', tasks: [] })
})
