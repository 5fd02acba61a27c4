import { expect, test } from 'vitest'
import { makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { judge, MISSING_PATH } from './history'

const CLEAN = { lost: 0, duplicated: 0, gateBypasses: 0 }
const edit = (after: string) => ['plan.edited', { field: 'design.approach', after }]
const checked = ['gate.checked', { gate: 'deliver' }]
const advanced = ['plan.advanced', { from: 'deliver' }]
const asked = ['justification.requested', { gate: 'deliver', reason: 'Generated' }, 'agent']
const approvedBy = (actorId: string) => ['justification.approved', { gate: 'deliver', justificationId: 'j' }, actorId]

function verdictOn(promised, entries, { approach = 'b', path = 'src/a.ts', revision = entries.length } = {}) {
  const design = { ...makeDesign([makeUnit(1, { files: [{ path, intent: 'modify' }] })]), approach }
  const plan = { ...makePlan(), design, revision }
  const events = entries.map(([type, details, actorId = null]) => ({ planId: plan.id, type, details, actorId }))
  return judge(promised, { plans: [plan], events, comments: [] })
}

test('a history that holds each promise once is clean', () => {
  expect(verdictOn(['edit a', 'edit b'], [edit('a'), edit('b'), checked, advanced])).toEqual(CLEAN)
})

test('a promise that is not stored is lost, and so is a state that its history does not account for', () => {
  expect(verdictOn(['edit a', 'edit b'], [edit('b')]).lost).toBe(1)
  expect(verdictOn(['edit b'], [edit('b')], { approach: 'a' }).lost).toBe(1)
  expect(verdictOn(['edit b'], [edit('b')], { revision: 2 }).lost).toBe(1)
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
