import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { summarize } from '@/lib/engine/plan/summary'
import { Refused } from '@/lib/engine/refusal'
import { after, afterEdit, commandContext, CREATOR, makePlan, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { interviewStep, progressOf } from './interview-step'
import { questionItems } from '@/lib/engine/inbox/items-of'
import { openPoints, questionsOf } from './questions'
import { offerChoiceOf } from './replies'
import { askedNow, carryOn, newSurvey, reply, say } from './testing/survey'

const atBackend = carryOn(newSurvey(), 'backend')
const offered = say(atBackend, 'I don’t know')
const defer = (plan, as, questionId = askedNow(plan)) => after(plan, { type: 'deferQuestion', questionId, as })

describe('a cliff', () => {
  test('is logged at once, undecided, and makes the offer with no takeover', () => {
    expect(offered.interview.detections).toStrictEqual([
      {
        at: '2027-01-04T10:00:00.000Z',
        section: 'backend',
        questionId: 'dataStore',
        question: expect.stringContaining('Where should its information be kept?'),
        response: 'I don’t know',
        signal: "i don't know",
        confidence: 'HIGH',
        offered: true,
      },
    ])
    expect(askedNow(offered)).toBe('offer')
    expect(offered.engineering).toBeNull()
  })

  test('of medium confidence makes the offer too', () => {
    const plan = say(say(atBackend, 'Maybe a spreadsheet'), 'Email, I guess')
    expect(interviewStep(plan)).toMatchObject({ step: 'offer', detection: { confidence: 'MEDIUM' } })
    expect(plan.interview.answers.at(-1).certainty).toBe('doubtful')
  })

  test('takes no hedge from another section', () => {
    const plan = carryOn(newSurvey(), 'backend', { flowErrors: 'Maybe the slot is gone' })
    expect(say(plan, 'Maybe a spreadsheet').interview.detections).toEqual([])
  })

  test('is not looked for among the decisions', () => {
    expect(say(carryOn(atBackend, 'decision_gate'), 'No idea').interview.detections).toEqual([])
  })

  test('is not looked for in a confirmation or in navigation', () => {
    const hedged = say(atBackend, 'Maybe a spreadsheet')
    for (const text of ['next', 'continue', 'Skip']) expect(say(hedged, text).interview.detections).toEqual([])
    const unsure = say(newSurvey(), 'Maybe Walkies')
    for (const text of ['Yes', 'looks good', 'Correct.']) {
      expect(say(unsure, text, 'hasBackend').interview.detections).toEqual([])
    }
    expect(say(hedged, 'next').interview.deferred).toMatchObject([{ questionId: 'integrations', state: 'skipped' }])
  })

  test('in the short interview stops the plan in every mode, until the offer has a reply', () => {
    const lacking = afterEdit(
      afterEdit(makePlan('discover'), 'plan.mode', 'autopilot'),
      'scope.intendedBehavior',
      'It is better',
    )
    const plan = say(lacking, 'You decide')
    expect(() => after(plan, { type: 'advance', from: 'discover' })).toThrow('offered engineering mode')
    expect(after(reply(plan, '2'), { type: 'advance', from: 'discover' }).advancing).toBe(true)
  })
})

describe('the offer', () => {
  test.for([
    ['switch', ['1', '1.', 'Switch', 'yes, switch', 'Engineering mode', 'Switch to engineering mode', 'option 1']],
    ['continue', ['2', 'continue', 'Keep going!', 'finish survey', 'Continue the interview']],
    ['skip', ['3', 'SKIP', 'later', 'come back', 'Skip this question', 'come back to it later please']],
    [null, ['yes', 'no', '4', '12', '1 or 2', "don't switch", 'what is engineering mode?', 'switch later', 'Postgres']],
  ])('reads typed replies as %s', ([choice, replies]) => {
    expect(replies.map(offerChoiceOf)).toEqual(replies.map(() => choice))
  })

  test('option 1 is logged as accepted, saves the hand-off and starts engineering mode', () => {
    const { interview, engineering } = reply(offered, '1')
    expect(interview).toMatchObject({
      detections: [{ accepted: true }],
      declinedOffers: 0,
      switched: { section: 'backend' },
    })
    expect(engineering).toMatchObject({ jobId: expect.any(String), handOff: { trigger: { answer: 'I don’t know' } } })
  })

  test('option 2 is a decline, notes the gap and asks the next question', () => {
    const plan = reply(offered, '2')
    expect(plan.interview).toMatchObject({ detections: [{ accepted: false }], declinedOffers: 1, deferred: [] })
    expect(openPoints(plan.interview)).toBe(1)
    expect(askedNow(plan)).toBe('integrations')
  })

  test('option 3 is a decline, defers the question and asks the next', () => {
    const plan = reply(offered, '3')
    expect(plan.interview).toMatchObject({
      declinedOffers: 1,
      deferred: [{ questionId: 'dataStore', state: 'skipped' }],
    })
    expect(askedNow(plan)).toBe('integrations')
  })

  test.each([
    'In our shared spreadsheet. Not sure about the photos, no idea.',
    'A spreadsheet for now, otherwise no idea',
  ])('option 3 keeps the partial answer %j, which can be confirmed or left when it comes back', (text) => {
    const returned = carryOn(reply(say(atBackend, text), '3'))
    expect(interviewStep(returned).step).toBe('returned')
    for (const plan of [say(returned, text), defer(returned, 'engineering')]) {
      expect(askedNow(plan)).toBe('summary')
      expect(plan.interview.answers).toContainEqual(expect.objectContaining({ questionId: 'dataStore', text }))
    }
  })

  test('is withdrawn when a teammate gives the answer', () => {
    const command = { type: 'answerQuestion', questionId: 'dataStore', text: 'Postgres', replaces: 'I don’t know' }
    expect(askedNow(after(offered, command, { actor: TEAMMATE }))).toBe('integrations')
    expect(() => after(offered, command)).toThrow('Choose one of its three options')
  })

  test('any other reply asks again, and is neither a decline nor a cliff', () => {
    const plan = reply(offered, 'no idea')
    expect(askedNow(plan)).toBe('offer')
    expect(plan.interview).toMatchObject({
      offer: { unclearReply: 'no idea' },
      declinedOffers: 0,
      detections: { length: 1 },
    })
  })

  test('takes one reply only', () => {
    const late = { type: 'replyToOffer', questionId: 'dataStore', reply: '1' }
    expect(() => after(reply(offered, '2'), late)).toThrow('already replied')
  })

  const twiceDeclined = reply(say(reply(offered, '2'), 'No clue'), '3')

  test('is not made after two declines, though cliffs are still logged', () => {
    const plan = say(JSON.parse(JSON.stringify(twiceDeclined)), 'Not my area')
    expect(plan.interview.detections.map((each) => each.offered)).toEqual([true, true, false])
    expect(plan.interview.offer).toBeNull()
  })

  test('is made again in a new interview', () => {
    let plan = afterEdit(afterEdit(makePlan('discover'), 'scope.problem', ''), 'scope.intendedBehavior', '')
    plan = reply(say(reply(say(plan, 'idk'), '2'), 'idk'), '2')
    plan = say(after(plan, { type: 'startSurvey' }), 'idk')
    expect(plan.interview).toMatchObject({ declinedOffers: 0, offer: { detection: 2 } })
  })

  test('is not needed to switch, and the interview then goes on where it stopped', () => {
    const plan = after(twiceDeclined, { type: 'switchToEngineering' })
    expect(plan.interview.switched).toMatchObject({ section: 'backend', trigger: null })
    expect(askedNow(plan)).toBe('switched')
    expect(askedNow(after(plan, { type: 'resumeInterview' }))).toBe('infrastructure')
  })
})

describe('a skipped question', () => {
  const returned = carryOn(defer(atBackend, 'skipped'))

  test('is no decline, and comes back at the end of its section', () => {
    expect(interviewStep(returned)).toMatchObject({ step: 'returned', asked: { questionId: 'dataStore' } })
    expect(returned.interview.answers.at(-1).questionId).toBe('infrastructure')
    expect(returned.interview.declinedOffers).toBe(0)
  })

  test.for([
    ['answered now', (plan) => say(plan, 'A spreadsheet'), 0],
    ['left to engineering mode', (plan) => defer(plan, 'engineering'), 1],
    ['not applicable', (plan) => defer(plan, 'not-applicable'), 0],
  ])('that is %s is no decline, and leads to the summary', ([, settle, gaps]) => {
    const plan = settle(returned)
    expect(askedNow(plan)).toBe('summary')
    expect(plan.interview.declinedOffers).toBe(0)
    expect(openPoints(plan.interview)).toBe(gaps)
  })
})

describe('a question handed to a teammate', () => {
  const handed = after(atBackend, { type: 'handQuestion', questionId: 'dataStore', to: TEAMMATE.id })
  const answer = (plan, text) =>
    after(plan, { type: 'answerQuestion', questionId: 'dataStore', text }, { actor: TEAMMATE })

  test('waits in their inbox while the survey goes on to its end', () => {
    const plan = carryOn(handed)
    expect(askedNow(plan)).toBe('done')
    expect(questionItems(plan)).toMatchObject([{ id: 'dataStore', on: [TEAMMATE.id], by: CREATOR }])
  })

  test('leaves the inbox and enters the Scope once they answer', () => {
    const plan = answer(carryOn(handed), 'Postgres')
    expect(questionItems(plan)).toEqual([])
    expect(plan.scope.additionalContext).toContain('Where information is kept — Postgres')
  })

  test('comes back at the end of its section if they do not know either, and interrupts nobody', () => {
    const plan = answer(handed, 'No idea')
    expect([questionItems(plan), askedNow(plan)]).toEqual([[], askedNow(handed)])
    expect(plan.interview.detections).toMatchObject([{ response: 'No idea', offered: false }])
    expect(interviewStep(carryOn(plan))).toMatchObject({ step: 'returned', asked: { questionId: 'dataStore' } })
  })

  test('goes only to someone who can answer it', () => {
    expect(() => after(atBackend, { type: 'handQuestion', questionId: 'dataStore', to: 'viewer' })).toThrow(
      'Choose a teammate',
    )
  })
})

test('whatever people do in whatever order, the survey can still be finished', () => {
  const texts = fc.constantFrom('No', 'Yes', 'idk', 'um, maybe', 'Cats, dogs', 'Cat', 'skip', 'Plain words')
  const acts = [
    (plan, id, text) => say(plan, text, id),
    (plan, id) => defer(plan, 'skipped', id),
    (plan, id) => after(plan, { type: 'handQuestion', questionId: id, to: TEAMMATE.id }),
    (plan) => (plan.interview.offer ? reply(plan, '3') : after(plan, { type: 'switchToEngineering' })),
  ]
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...acts), fc.nat(), texts), { maxLength: 15 }), (steps) => {
      let plan = atBackend
      for (const [act, index, text] of steps) {
        const questions = questionsOf(plan)
        try {
          plan = act(plan, questions[index % questions.length].questionId, text)
        } catch (error) {
          if (!(error instanceof Refused)) throw error
        }
      }
      plan = carryOn(after(plan.interview.offer ? reply(plan, '2') : plan, { type: 'resumeInterview' }))
      while (interviewStep(plan).step === 'returned') plan = carryOn(defer(plan, 'not-applicable'))
      expect([askedNow(plan), progressOf(plan).percent]).toEqual(['done', 100])
    }),
    { seed: 5, numRuns: 25 },
  )
})

test('the board says that the interview is under way, and not that the Scope is incomplete', () => {
  expect(summarize(atBackend, commandContext().policy).waitsFor.text).toBe('The interview is under way')
})
