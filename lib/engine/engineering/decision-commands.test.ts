import { expect, test } from 'vitest'
import { after, afterReport, commandContext, makeArtifacts, makePlan, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { decisionItems } from '@/lib/engine/inbox/items-of'
import { alternativesTo, approvedDecisions, decisionLabel, statusOf } from './engineering'
import {
  approve,
  CRITERION,
  HOSTING,
  makeRecommendation,
  reject,
  seen,
  withAdvice,
  withProposal,
} from './testing/proposal'

const listed = (plan) =>
  plan.engineering.decisions.map((each) => `${decisionLabel(each)} ${statusOf(each)} ${each.choice}`)
const again = (plan, recommendations?) => withAdvice(after(plan, { type: 'recommendAgain' }), recommendations)
const edit = (plan, number, choice) =>
  after(
    plan,
    { type: 'editDecision', ...seen(plan, number), choice, reason: 'Ours.', consequences: '' },
    { actor: TEAMMATE },
  )
const reopen = (plan, number) => after(plan, { type: 'reopenDecision', ...seen(plan, number) })
const criteria = (plan) => plan.scope.successCriteria.map(({ text }) => text)
const SQLITE = makeRecommendation({ option: 'sqlite', choice: 'Use SQLite.' })

test('decisions are numbered, and nothing is decided or enters the Scope without approval', () => {
  const plan = withProposal()
  expect(listed(plan)).toEqual([
    'DEC-001 proposed Keep exports in Postgres.',
    'DEC-002 proposed Run it on a managed host.',
    'DEC-003 proposed A newcomer exports unaided',
  ])
  expect(approvedDecisions(plan)).toEqual([])
  expect(criteria(plan)).toEqual(['No export is lost in a restart'])
})

test('a rejected decision is kept with its reason, which cannot be blank', () => {
  expect(() => reject(withProposal(), 1, ' ')).toThrow('A reason cannot be blank')
  const plan = reject(withProposal(), 1, 'We have no server.')
  expect(plan.engineering.decisions[0].verdict).toMatchObject({ approved: false, reason: 'We have no server.' })
  expect(approvedDecisions(plan)).toEqual([])
})

test('an edited decision still needs approval, and is approved in its new words', () => {
  const edited = edit(withProposal(), 1, 'Use files.')
  expect(approvedDecisions(edited)).toEqual([])
  expect(approvedDecisions(approve(edited, 1))).toMatchObject([{ choice: 'Use files.', editedBy: TEAMMATE }])
})

test('an alternative that is chosen changes places with the recommendation', () => {
  const names = (plan) => alternativesTo(plan.engineering.decisions[0]).map(({ name }) => name)
  const edited = edit(withProposal(), 1, 'Use SQLite.')
  expect(names(edited)).toEqual(['Postgres', 'MongoDB'])
  expect(names(edit(edited, 1, 'Keep exports in Postgres.'))).toEqual(['SQLite', 'MongoDB'])
})

test('approving a decision after the Design has passed its gates makes those due again, and rejecting one does not', () => {
  const plan = withProposal(makePlan())
  const statuses = ({ gates }) => Object.values(gates).map(({ status }) => status)
  expect(statuses(reject(plan, 1))).toEqual(['checked', 'checked', 'checked', 'checked'])
  expect(statuses(approve(plan, 1))).toEqual(['checked', 'checked', 'outdated', 'outdated'])
})

test('nobody approves words that they have not seen', () => {
  const plan = withProposal()
  const command = { type: 'approveDecision', ...seen(plan, 1) }
  expect(() => after(edit(plan, 1, 'Use files.'), command)).toThrow('DEC-001 has changed')
  expect(() => after(again(plan, [SQLITE]), command)).toThrow('DEC-001 has changed')
  expect(approvedDecisions(after(again(plan), command))).toHaveLength(1)
})

test('a decided decision changes only after it is reopened', () => {
  const plan = approve(withProposal(), 1)
  expect(() => reject(plan, 1)).toThrow('Creator has already approved DEC-001')
  expect(() => edit(plan, 1, 'Use files.')).toThrow('already approved')
  expect(listed(reject(reopen(plan, 1), 1))[0]).toContain('rejected')
})

test.each(['approveDecision', 'rejectDecision', 'editDecision'])('a token cannot send %s', (type) => {
  const command = { type, number: 1, version: 0, choice: 'This.', reason: 'So.', consequences: '' }
  expect(() => after(withProposal(), command, { viaToken: true })).toThrow('A token cannot')
})

test('an approved success criterion becomes one of the Scope’s, until it is reopened', () => {
  const plan = approve(withProposal(), 3)
  expect(criteria(plan)).toEqual(['No export is lost in a restart', CRITERION.choice])
  expect(criteria(reopen(plan, 3))).toEqual(['No export is lost in a restart'])
})

test('it takes the place of a drafted criterion that nobody could check', () => {
  const scope = { ...makeArtifacts().scope, successCriteria: [{ id: 's1', text: 'It is better' }] }
  expect(criteria(approve(withProposal(makePlan('discover', { scope })), 3))).toEqual([CRITERION.choice])
})

test('recommending again overwrites nothing that was approved, rejected or edited', () => {
  const plan = edit(reject(approve(withProposal(), 1), 2), 3, 'Our own criterion')
  const renewed = again(plan, [SQLITE, HOSTING, { ...CRITERION, choice: 'Another' }])
  expect(renewed.engineering.decisions).toEqual(plan.engineering.decisions)
})

test('an undecided decision follows new advice under its number, and a dropped number is not used again', () => {
  const dropped = again(withProposal(), [SQLITE])
  expect(listed(again(dropped, [SQLITE, HOSTING]))).toEqual([
    'DEC-001 proposed Use SQLite.',
    'DEC-004 proposed Run it on a managed host.',
  ])
})

test('another choice is put up beside a rejected one, and only one of them can be approved', () => {
  const plan = approve(again(reject(withProposal(), 1), [SQLITE]), 4)
  expect(listed(plan)).toEqual(['DEC-001 rejected Keep exports in Postgres.', 'DEC-004 approved Use SQLite.'])
  expect(() => approve(reopen(plan, 1), 1)).toThrow('DEC-004 already settles this')
})

test('advice from a job that was overtaken is discarded, and a failure keeps the decisions', () => {
  const first = after(withProposal(), { type: 'recommendAgain' })
  const second = after(first, { type: 'recommendAgain' })
  const fail = ({ engineering }) => ({ type: 'advised', jobId: engineering.jobId, outcome: { failure: 'No folder.' } })
  expect(afterReport(second, fail(first))).toEqual(second)
  expect(afterReport(second, fail(second)).engineering).toMatchObject({
    jobId: null,
    failure: 'No folder.',
    decisions: first.engineering.decisions,
  })
})

test('there is nothing to recommend again before a switch', () => {
  expect(() => after(makePlan('discover'), { type: 'recommendAgain' })).toThrow('Switch to engineering mode')
})

test('undecided decisions wait in the inbox of those on the plan, until the last is decided', () => {
  const plan = approve(withProposal(), 1)
  expect(decisionItems(plan, commandContext())).toMatchObject([
    { on: ['creator'], summary: expect.stringContaining('2 eng') },
  ])
  expect(decisionItems(plan, commandContext({ approverIds: ['other'] }))).toMatchObject([{ on: { anyMemberBut: [] } }])
  expect(decisionItems(reject(approve(plan, 2), 3), commandContext())).toEqual([])
})
