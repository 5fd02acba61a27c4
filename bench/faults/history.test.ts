import { expect, test } from 'vitest'
import { after, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { judge, MISSING_PATH } from './history'

const CLEAN = { lost: 0, duplicated: 0, gateBypasses: 0 }
const edit = (after: string, part = 'approach') => ['plan.edited', { field: `design.${part}`, after }]
const checked = ['gate.checked', { gate: 'deliver' }]
const advanced = ['plan.advanced', { from: 'deliver' }]
const asked = ['justification.requested', { gate: 'deliver', reason: 'Generated' }, 'agent']
const approvedBy = (actorId: string) => ['justification.approved', { gate: 'deliver', justificationId: 'j' }, actorId]

function verdictOn(promised, entries, { approach = 'b', path = 'src/a.ts', revision = entries.length } = {}) {
  const design = { ...makeDesign([makeUnit(1, { files: [{ path, intent: 'modify' }] })]), approach }
  const plan = { ...makePlan(), design, revision }
  const events = entries.map(([type, details, actorId = null]) => ({ planId: plan.id, type, details, actorId }))
  return judge(promised, { plans: [plan], events, comments: [], branches: new Map() })
}

test('a history that holds each promise once is clean', () => {
  expect(verdictOn(['edit a', 'edit b'], [edit('a'), edit('b'), checked, advanced])).toEqual(CLEAN)
})

test('a promise that is not stored is lost, and so is a state that its history does not account for', () => {
  expect(verdictOn(['edit a', 'edit b'], [edit('b')]).lost).toBe(1)
  expect(verdictOn(['edit b'], [edit('b')], { approach: 'a' }).lost).toBe(1)
  expect(verdictOn(['edit b'], [edit('b')], { revision: 2 }).lost).toBe(1)
})

test.each(['approach', 'rolloutNotes', 'technicalDesign'])(
  'an edit to %s that the plan does not hold is lost',
  (part) => {
    expect(verdictOn(['edit c'], [edit('c', part)]).lost).toBe(1)
  },
)

test('a publish is lost unless the host has the recorded commit, with its ticks', () => {
  const sliced = after(makePlan(), { type: 'createTasks' })
  const tasks = sliced.tasks.map((task, at) => (at === 0 ? { ...task, status: 'completed' } : task))
  const plan = { ...sliced, tasks, revision: 0, publishing: { last: { commit: 'abc' } } }
  const lostWith = (branch?) => {
    const branches = new Map(branch && [[`groundplan/${plan.key}`, branch]])
    return judge([`publish ${plan.key}`], { plans: [plan], events: [], comments: [], branches }).lost
  }
  expect(lostWith({ commit: 'abc', checklist: '- [x] T01' })).toBe(0)
  expect(lostWith()).toBe(1)
  expect(lostWith({ commit: 'def', checklist: '- [x] T01' })).toBe(1)
  expect(lostWith({ commit: 'abc', checklist: '- [ ] T01' })).toBe(1)
})

test('what is stored twice, or promised to two, is duplicated', () => {
  expect(verdictOn(['edit b'], [edit('b'), edit('b')]).duplicated).toBe(1)
  const claim = `claim ${makePlan().key} T01`
  expect(verdictOn([claim, claim], [['task.assigned', { label: 'T01' }]]).duplicated).toBe(1)
})

test('moving on unchecked, or with a refuted path and no teammate’s approval, is a bypass', () => {
  const refuted = { path: MISSING_PATH }
  expect(verdictOn([], [advanced, checked]).gateBypasses).toBe(1)
  expect(verdictOn([], [checked, advanced], refuted).gateBypasses).toBe(1)
  expect(verdictOn([], [asked, approvedBy('agent'), advanced], refuted).gateBypasses).toBe(1)
  expect(verdictOn([], [asked, approvedBy('teammate'), advanced], refuted)).toEqual(CLEAN)
})
