import { expect, test } from 'vitest'
import { decide } from '@/lib/engine/plan/decide'
import { versionOf } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { ALWAYS, awaitingSignOff, signedOff } from '@/lib/engine/reviews/testing/reviewed'
import { after, afterEdit, afterRun, commandContext, makePlan } from '@/lib/engine/testing/make-plan'
import { contentOf } from './content'
import { difference } from './difference'

function restore(plan: Plan, old: Plan, given = {}) {
  return decide(plan, { type: 'restored', revision: old.revision, content: contentOf(old) }, commandContext(given))
    .value.plan
}

function checked(plan: Plan) {
  let next = after(plan, { type: 'advance', from: plan.phase, rerun: true })
  while (next.advancing) next = afterRun(next)
  return next
}

test('the difference goes by artifact, unit and section, and leaves out what is the same', () => {
  const old = makePlan()
  let plan = afterEdit(afterEdit(old, 'scope.problem', 'Exports vanish.'), 'unit.u1.stage', 2)
  plan = after(after(plan, { type: 'removeUnit', unitId: 'u2' }), { type: 'addUnit', unitId: 'u3' })
  expect(difference(contentOf(old), contentOf(plan))).toMatchObject([
    { title: 'Scope', sections: [{ name: 'Problem', before: old.scope.problem, after: 'Exports vanish.' }] },
    {
      title: 'U1 Export step 1',
      change: 'changed',
      sections: [{ name: 'Kind of work', before: 'Groundwork', after: 'Connecting' }],
    },
    { title: 'U3', change: 'added' },
    { title: 'U2 Export step 2', change: 'removed' },
  ])
})

test('a restore is a new revision, and reopens the gates that an edit would', () => {
  const old = makePlan()
  const edited = checked(afterEdit(old, 'design.approach', 'Use a table.'))
  const plan = restore(edited, old)
  expect(difference(contentOf(old), contentOf(plan))).toEqual([])
  expect(plan.revision).toBeGreaterThan(edited.revision)
  expect(Object.values(plan.gates).map(({ status }) => status)).toEqual(['checked', 'checked', 'outdated', 'outdated'])
})

test('restoring what the plan already says changes nothing', () => {
  const plan = makePlan()
  expect(restore(plan, plan)).toEqual(plan)
})

test('someone typing in a restored field is told of the clash, and someone in another is not', () => {
  const old = makePlan()
  const edited = afterEdit(old, 'unit.u1.goal', 'Other.')
  const typeIn = (field) => () =>
    after(restore(edited, old), { type: 'edit', field, value: 'Mine.', version: versionOf(edited, field) })
  expect(typeIn('unit.u1.goal')).toThrow('Creator changed')
  expect(typeIn('unit.u2.goal')).not.toThrow()
})

test('a restore loses no task progress, even of a unit that was removed and sliced away', () => {
  const sliced = after(makePlan(), { type: 'createTasks' })
  const old = after(sliced, {
    type: 'setTaskStatus',
    taskId: sliced.tasks[1].id,
    status: 'completed',
    outOfOrder: true,
  })
  const without = after(checked(after(old, { type: 'removeUnit', unitId: 'u2' })), { type: 'createTasks' })
  const plan = restore(without, sliced)
  expect(without.tasks[1].retired).toBe(true)
  expect(plan.tasks).toMatchObject([{}, { label: 'T02', status: 'completed', retired: false }])
})

test('a restore keeps artifacts drafted later, and no unit number is used twice', () => {
  const old = makePlan('develop')
  const grown = after(makePlan(), { type: 'addUnit', unitId: 'u3' })
  const risks = [{ id: 'r', risk: 'Lost', impact: 'LOW', mitigation: '', unitIds: ['u1', 'u3'] }]
  const plan = after(restore(afterEdit(grown, 'delivery.risks', risks), old), { type: 'addUnit', unitId: 'new' })
  expect(plan.design.units.map(({ number }) => number)).toEqual([1, 2, 4])
  expect(plan.delivery.risks[0].unitIds).toEqual(['u1'])
})

test('a restore voids a sign-off', () => {
  const old = makePlan('deliver')
  const signed = signedOff(awaitingSignOff(afterEdit(old, 'delivery.overview', 'Other.')))
  expect(restore(signed, old, ALWAYS).reviewing.signOff.isVoid).toBe(true)
})
