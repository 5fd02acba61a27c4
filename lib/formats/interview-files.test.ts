import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { carryOn, newSurvey, reply, say } from '@/lib/engine/interview/testing/survey'
import { after, makePlan } from '@/lib/engine/testing/make-plan'
import { planFiles } from './plan-files'

const fileOf = (plan, name) =>
  planFiles(plan).find(({ path }) => path === `docs/plans/.interview/${plan.key}/${name}`)?.content
const plan = say(reply(say(carryOn(newSurvey(), 'backend'), 'No idea'), '3'), 'You decide')

test('a plan without an interview has none of its files', () => {
  expect(planFiles(makePlan()).filter(({ path }) => path.includes('.interview'))).toEqual([])
})

test('survey.json holds the answers by section and every detection, with no verdict on an open offer', () => {
  const { answers, cliff_signals } = JSON.parse(fileOf(plan, 'survey.json'))
  expect(Object.keys(answers)).toEqual(['pitch', 'actors', 'walkthroughs', 'backend'])
  expect(answers.pitch[0]).toMatchObject({ id: 'name', answer: 'Walkies', answered_by: 'Creator' })
  expect(cliff_signals[0]).toEqual({
    timestamp: '2027-01-04T10:00:00.000Z',
    phase: 'backend',
    question_context: expect.stringContaining('information be kept'),
    user_response: 'No idea',
    detected_signal: 'no idea',
    confidence: 'HIGH',
    mode_switch_offered: true,
    user_accepted: false,
  })
  expect(cliff_signals[1]).not.toHaveProperty('user_accepted')
})

test('survey-state.md lists the signals, the deferred questions and the declines', () => {
  const state = fileOf(plan, 'survey-state.md')
  expect(parse(state.split('---\n')[1])).toMatchObject({ declinedOffers: 1, phase: 'backend', status: 'in-progress' })
  expect(state).toMatch(
    /## Cliff Signals Detected\n[^#]*\| no idea \| HIGH \| declined \|\n.*\| you decide \| HIGH \| undecided \|/,
  )
  expect(state).toMatch(
    /## Deferred Questions\n[^#]*\| backend \| Where should its .* \| 2027-01-04T10:00:00.000Z \| skipped \|/,
  )
})

test('a pipe in an actor’s name does not break the table', () => {
  const listed = say(newSurvey(), 'Cats | dogs', 'actors')
  const skipped = after(listed, { type: 'deferQuestion', questionId: 'actorAbilities:cats-dogs', as: 'skipped' })
  expect(fileOf(skipped, 'survey-state.md')).toContain('| actors | Cats \\| dogs: what is')
})
