import { expect, test } from 'vitest'
import { carryOn, newSurvey, reply, say } from '@/lib/engine/interview/testing/survey'
import { after, afterEdit } from '@/lib/engine/testing/make-plan'
import { mentionsIn } from './catalogue/catalogue'
import { CONSTRAINTS, constraintsIn } from './constraints'
import { isAdviceBehind } from './start'

const switched = (plan) => after(plan, { type: 'switchToEngineering' })
const handOffAfter = (answers) => switched(carryOn(newSurvey(), null, answers)).engineering.handOff
const texts = (lines) => lines.map(({ text }) => text)

test('the hand-off is saved before any advice, with when, where and the triggering answer', () => {
  const { engineering } = reply(say(carryOn(newSurvey(), 'backend'), 'I have no idea'), '1')
  expect(engineering).toMatchObject({ advice: null, jobId: expect.any(String) })
  expect(engineering.handOff).toMatchObject({
    at: expect.stringMatching(/^2027/),
    section: 'backend',
    trigger: { answer: 'I have no idea' },
    doubtfulTopics: [{ text: 'Where information is kept', quote: 'I have no idea' }],
  })
})

test('each line quotes the sentence that it rests on', () => {
  const handOff = handOffAfter({
    team: 'Just me. There is not much money.',
    dataStore: 'Not MongoDB, please. Postgres.',
  })
  expect(handOff.constraints).toEqual([
    { text: 'Working alone', quote: 'Just me.' },
    { text: 'A small budget', quote: 'There is not much money.' },
  ])
  expect(handOff.preferences).toEqual([
    { text: 'Wants to avoid MongoDB', quote: 'Not MongoDB, please.' },
    { text: 'Wants Postgres', quote: 'Postgres.' },
  ])
  expect(handOff.guidance).toContainEqual({ text: 'Favour what needs little upkeep', quote: 'Just me.' })
  expect(handOff.confidentTopics).toContainEqual({ text: 'Name', quote: 'Walkies' })
})

test('deferred questions are listed, except those that do not apply', () => {
  let plan = after(newSurvey(), { type: 'deferQuestion', questionId: 'name', as: 'not-applicable' })
  plan = after(plan, { type: 'deferQuestion', questionId: 'audience', as: 'skipped' })
  expect(texts(switched(plan).engineering.handOff.deferredQuestions)).toEqual(['Skipped: Who feels that the most?'])
})

test('words about the product’s users are no constraints or preferences', () => {
  const handOff = handOffAfter({
    team: 'Our usual people',
    problem: 'Old people who live alone have no money left by next week. Our spreadsheet came from MySQL.',
  })
  expect([handOff.constraints, handOff.preferences]).toEqual([[], []])
})

test.each([
  ['One freelancer, in six weeks, on a small budget.', ['alone', 'hurried', 'low-budget']],
  ['It’s just me and I can’t code', ['alone', 'new-to-code']],
  ['Me and a friend, evenings', ['small-team']],
  ['12 engineers and a platform team', ['large-team']],
  ['I am not alone, and we are not in a hurry', []],
  ['There is no budget limit', []],
  ['An agency, next year, $50,000', []],
  ['We have no developers', []],
  ['Two volunteers', ['small-team']],
  ['My nephew will build it in his holidays, we have about £500', ['alone', 'low-budget']],
  ['A freelancer, by March, for a few hundred euros', ['alone', 'deadline', 'low-budget']],
  ['I will build it myself before Christmas for 1,500 dollars', ['alone', 'deadline', 'low-budget']],
  ['A freelancer and an agency, at £600 a day, with $200k or 80 000 euros in all', []],
  ['A student, a designer and our agency, for €1.5 million', []],
])('“%s” states %j', (sentence, expected) => {
  expect(constraintsIn(sentence, true)).toEqual(expected)
})

test('each constraint’s own line reads back as that constraint, and guidance as none', () => {
  for (const [constraint, { line, guidance }] of Object.entries(CONSTRAINTS)) {
    expect(constraintsIn(line, true)).toEqual([constraint])
    expect(constraintsIn(guidance ?? '', true)).toEqual([])
  }
})

test('everyday words are not taken for technologies', () => {
  expect(mentionsIn('The clerk should react and render the rest of the railway timetable')).toEqual([])
})

test('edits and removals survive a second switch, which adds what has been answered since', () => {
  let plan = switched(carryOn(newSurvey(), 'backend', { team: 'Just me, on a small budget' }))
  plan = afterEdit(plan, 'handOff.constraints', [{ ...plan.engineering.handOff.constraints[0], text: 'A team of 10' }])
  plan = switched(say(after(plan, { type: 'resumeInterview' }), 'Postgres'))
  expect(texts(plan.engineering.handOff.constraints)).toEqual(['A team of 10'])
  expect(texts(plan.engineering.handOff.preferences)).toEqual(['Wants Postgres'])
})

test('a changed answer takes its line with it', () => {
  const plan = switched(carryOn(newSurvey(), 'backend', { team: 'Just me' }))
  const changed = after(say(plan, '12 engineers', 'team'), { type: 'recommendAgain' })
  expect(texts(changed.engineering.handOff.constraints)).toEqual(['A large team'])
})

test('the advice is behind after an edit of the hand-off, until it is asked for again', () => {
  const plan = switched(newSurvey())
  const edited = afterEdit(plan, 'handOff.guidance', [{ text: 'Use Python', quote: null }])
  expect([plan, edited, after(edited, { type: 'recommendAgain' })].map(isAdviceBehind)).toEqual([false, true, false])
})
