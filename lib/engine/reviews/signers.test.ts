import { expect, test } from 'vitest'
import { peopleAsked } from '@/lib/engine/inbox/inbox-item'
import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import { importedTask, slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import {
  after,
  afterEdit,
  afterReport,
  commandContext,
  CREATOR,
  makePlan,
  TEAMMATE,
} from '@/lib/engine/testing/make-plan'
import { writeGateRecords } from '@/lib/formats/gate-records'
import { reviewItems } from './review-items'
import { upholdSignOff } from './sign-off'
import { awaitingSignOff, reviewed, signedOff } from './testing/reviewed'

const [ANN, BOB, ADMIN] = ['Ann', 'Bob', 'Admin'].map((name) => ({ id: name.toLowerCase(), name }))
const [ONE, TWO] = ['/src/export/step1.ts', '/src/export/step2.ts']

function team(rules: [string, ...Person[]][], { without = [] as Person[], signOff = 'never' } = {}) {
  const approvers = [CREATOR, TEAMMATE, ANN, BOB, ADMIN].filter((person) => !without.includes(person))
  const pathRules = rules.map(([path, ...members]) => ({ id: path, paths: [path], members }))
  return { policy: { signOff, pathRules }, approvers, approverIds: approvers.map(({ id }) => id), adminIds: [ADMIN.id] }
}
const held = (given) => awaitingSignOff(makePlan('deliver'), given)
const sign = (plan: Plan, actor: Person, given) => signedOff(plan, { ...given, actor })
const asked = (plan: Plan, given) =>
  reviewItems(plan, commandContext(given))
    .filter(({ kind }) => kind === 'sign-off')
    .flatMap(({ on }) => peopleAsked(on, commandContext(given)))

test('each rule that fits needs one of its members, and one sign-off can meet several', () => {
  const given = team(
    [
      [ONE, ANN],
      [TWO, BOB, ADMIN],
      ['/src/', ANN],
      ['/docs/', TEAMMATE],
    ],
    { signOff: 'always' },
  )
  const waiting = held(given)
  expect(asked(waiting, given)).toEqual(['ann', 'bob', 'admin'])
  expect(() => sign(waiting, TEAMMATE, given)).toThrow('Only Ann, Bob and Admin can give')
  const half = sign(waiting, ANN, given)
  expect([half.phase, half.reviewing.signOff, asked(half, given)]).toEqual(['deliver', null, ['bob', 'admin']])
  expect(() => sign(half, ANN, given)).toThrow('You have signed it off.')
  const whole = sign(half, BOB, given)
  expect([whole.phase, asked(whole, given)]).toEqual(['complete', []])
  expect(writeGateRecords(whole)).toMatch(/signed off\*\* by Ann on .* and Bob on /)
})

test('a plan that touches no guarded path is not held', () => {
  expect(held(team([['/docs/', ANN]])).phase).toBe('complete')
})

test('an edit ends the sign-offs given so far, and a signer can take theirs back', () => {
  const given = team([
    [ONE, ANN],
    [TWO, BOB],
  ])
  const half = sign(held(given), ANN, given)
  expect(asked(afterEdit(half, 'delivery.overview', 'Keep them all.', given), given)).toEqual(['ann', 'bob'])
  const returned = reviewed(half, 'changes', { ...given, actor: ANN })
  expect(asked(returned, given)).toEqual([])
  expect(asked(after(returned, { type: 'askForSignOffAgain' }, given), given)).toEqual(['ann', 'bob'])
})

test('where the only named member wrote the plan, any other signs, unless self-approval is on', () => {
  const given = team([[ONE, CREATOR]])
  expect(asked(held(given), given)).toEqual(['teammate', 'ann', 'bob', 'admin'])
  expect(() => sign(held(given), CREATOR, given)).toThrow('You wrote this plan')
  expect(sign(held(given), BOB, given).phase).toBe('complete')
  const [shared, alone] = [team([[ONE, CREATOR, ANN]]), { ...given, allowSelfApproval: true }]
  expect([asked(held(shared), shared), asked(held(alone), alone)]).toEqual([['ann'], ['creator']])
})

test('an admin stands in for a member who can no longer sign, whose earlier sign-off still counts', () => {
  const rules: Parameters<typeof team>[0] = [
    [ONE, ANN],
    [TWO, BOB],
  ]
  const half = sign(held(team(rules)), ANN, team(rules))
  const askedWithout = (...without: Person[]) => {
    const given = team(rules, { without })
    return asked(afterReport(half, { type: 'absencesChecked' }, given), given)
  }
  expect([askedWithout(ANN), askedWithout(BOB)]).toEqual([['bob'], ['admin']])
  expect(sign(half, ADMIN, team(rules, { without: [BOB] })).phase).toBe('complete')
})

test('removing the rule that still waits leaves the plan signed off by the other', () => {
  const given = team([
    [ONE, ANN],
    [TWO, BOB],
  ])
  const { reviewing } = afterReport(sign(held(given), ANN, given), { type: 'policyChanged' }, team([[ONE, ANN]]))
  expect(reviewing).toMatchObject({ signOffDue: null, signOff: { by: ANN, isVoid: false } })
})

test('a guarded path that arrives later, by an edit or from a commit, holds the work for its member', () => {
  const given = team([['/src/billing/', ANN]])
  const path = 'src/billing/tax.ts'
  const links = [{ taskId: 'task-1', state: 'named', paths: ['src/export/step1.ts'] }]
  const commits = [
    { id: 'abc', subject: '', author: '', at: '', branch: 'work', links, outside: [path], outsideCount: 1 },
  ]
  const plan = { ...slicedPlan(), commits } as Plan
  for (const command of [
    { type: 'mendFiles', unitId: 'u1', remove: null, add: [{ path, intent: 'modify' }] },
    { type: 'acceptChanges', commit: 'abc', paths: [path] },
  ] as const) {
    const changed = after(plan, command as never, given)
    expect(changed.reviewing.signOffDue.awaited).toEqual([ANN])
    expect(() => after(changed, { type: 'end', as: 'done' }, given)).toThrow()
  }
})

test('a task’s own path brings its rule in too, and the sign-off before still counts', () => {
  const given = team([
    [ONE, ANN],
    ['/tests/', BOB],
  ])
  const before = after(sign(held(given), ANN, given), { type: 'createTasks' }, given)
  const plan = structuredClone({ ...before, tasks: [...before.tasks, importedTask('9', { test: 'tests/a.test.ts' })] })
  upholdSignOff({ ...commandContext(given), plan, events: [], jobs: [] }, before, 'edit')
  expect([holdOnWork(plan), asked(plan, given)]).toEqual([expect.stringContaining('sign-off'), ['bob']])
  expect(holdOnWork(sign(plan, BOB, given))).toBeNull()
})
