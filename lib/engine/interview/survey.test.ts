import { describe, expect, test } from 'vitest'
import { startPlan } from '@/lib/engine/plan/start-plan'
import {
  after,
  afterDraft,
  afterEdit,
  commandContext,
  makeArtifacts,
  makeCitation,
  makePlan,
  TEAMMATE,
} from '@/lib/engine/testing/make-plan'
import { interviewStep, progressOf, sectionsOf } from './interview-step'
import { subjectsOf } from './listed-items'
import { questionsOf } from './questions'
import { suggestionFor } from './suggestion'
import { ANSWERS, askedNow, carryOn, newSurvey, reply, say } from './testing/survey'

const idsIn = (plan, section) =>
  questionsOf(plan).flatMap((each) => (each.section === section ? [each.questionId] : []))
const criteriaOf = (plan) => plan.scope.successCriteria.map(({ text }) => text)

function drafted(request, scope = {}, pace = 'full') {
  const { plan } = startPlan({ key: '2027-01-04-001', request, mode: 'smart', pace }, commandContext())
  return afterDraft(plan, { scope: { ...makeArtifacts().scope, ...scope } })
}

describe('the short interview', () => {
  const vague = { problem: 'Make it better', intendedBehavior: 'It is better.', successCriteria: [] }

  test('asks nothing of a Scope that lacks nothing', () => {
    expect(interviewStep(makePlan('discover')).step).toBe('done')
  })

  test('asks only what the Scope lacks, in the section scope', () => {
    const plan = drafted('Keep exports', { successCriteria: [{ id: 'a', text: 'Exports work better' }] })
    expect(questionsOf(plan)).toMatchObject([{ questionId: 'success', section: 'scope' }])
  })

  test('asks one question at a time, and each answer goes into the Scope', () => {
    let plan = drafted('Make it better', vague)
    for (const topic of ['problem', 'behavior', 'success']) {
      expect(askedNow(plan)).toBe(topic)
      plan = say(plan, ANSWERS[topic] ?? ANSWERS.oneLine)
    }
    expect(askedNow(plan)).toBe('done')
    expect(plan.scope).toMatchObject({
      problem: ANSWERS.problem,
      intendedBehavior: ANSWERS.oneLine,
      additionalContext: '',
    })
    expect(criteriaOf(plan)).toEqual(ANSWERS.success.split('\n'))
  })

  test('drops a question once the Scope itself is mended', () => {
    expect(askedNow(afterEdit(drafted('Make it better', vague), 'scope.problem', ANSWERS.problem))).toBe('behavior')
  })

  test('asks for the short form of a long request, which stays whole', () => {
    const request = 'Exports get lost when the server restarts. '.repeat(20).trim()
    const plan = drafted(request, { additionalContext: request })
    expect(askedNow(plan)).toBe('problem')
    expect(suggestionFor(plan, 'problem')).toMatchObject({ from: 'short-form', text: plan.scope.problem })
    expect(say(plan, 'A restart loses exports.').scope).toMatchObject({
      problem: 'A restart loses exports.',
      additionalContext: request,
    })
  })

  test('stays out of the way at pace speed, unless the plan could not move on', () => {
    const thin = { ...vague, successCriteria: [{ id: 'a', text: 'It is better' }] }
    expect(drafted('Make it better', thin, 'speed').advancing).toBe(true)
    expect(askedNow(drafted('Make it better', thin, 'speed'))).toBe('done')
    expect(askedNow(drafted('Make it better', vague, 'speed'))).toBe('success')
  })

  test('hands its answers on to a survey that is chosen later', () => {
    const plan = after(say(drafted('Make it better', vague), ANSWERS.problem), { type: 'startSurvey' })
    expect(plan.interview.answers).toMatchObject([{ section: 'pitch', text: ANSWERS.problem }])
    expect(askedNow(say(say(plan, 'Walkies'), ANSWERS.oneLine))).toBe('audience')
  })
})

describe('the survey', () => {
  test('stands at 15, 35, 55, 75, 90 and 100% as its six sections are confirmed', () => {
    let plan = newSurvey()
    const percents = [progressOf(plan).percent]
    for (const section of ['actors', 'walkthroughs', 'backend', 'gaps', 'decision_gate', null]) {
      plan = carryOn(plan, section)
      percents.push(progressOf(plan).percent)
    }
    expect(percents).toEqual([0, 15, 35, 55, 75, 90, 100])
    expect(askedNow(plan)).toBe('done')
  })

  test('closes a section with a summary, which cannot be confirmed early', () => {
    let plan = newSurvey()
    expect(() => after(plan, { type: 'confirmSection', section: 'pitch' })).toThrow('still open')
    for (const id of idsIn(plan, 'pitch')) plan = say(plan, ANSWERS[id])
    expect(interviewStep(plan)).toEqual({ step: 'summary', section: 'pitch' })
  })

  test('repeats its questions for each actor, flow and decision', () => {
    const plan = carryOn(newSurvey(), null, { flows: '1. Book a walk\n2. Cancel', decisions: 'How to pay' })
    expect(idsIn(plan, 'actors')).toEqual(['actors', 'actorAbilities:owners', 'actorAbilities:walkers'])
    expect(idsIn(plan, 'walkthroughs').slice(5)).toEqual(
      ['Steps', 'Response', 'Data', 'Errors'].map((part) => `flow${part}:cancel`),
    )
    expect(idsIn(plan, 'decision_gate').slice(1)).toEqual(
      ['Choice', 'Reason', 'Alternatives'].map((part) => `decision${part}:how-to-pay`),
    )
  })

  test.for([
    ['Customers, counter staff, and the owner.', ['Customers', 'Counter staff', 'The owner']],
    ['Teachers, who mark the register, and parents (mostly on phones)', ['Teachers', 'Parents']],
    ['These:\n- Owners: they book\n- Walkers - they walk\n- owners', ['Owners', 'Walkers']],
    ['Parents who drive, parents who ride, and staff who check', ['Parents who drive', 'Parents who ride', 'Staff']],
    ['maybe vets, I guess', ['Vets']],
    ['Nobody else', []],
  ])('reads the list in %j', ([text, subjects]) => {
    expect(subjectsOf(text, { nouns: true }).map((each) => each.toLowerCase())).toEqual(
      subjects.map((each) => each.toLowerCase()),
    )
  })

  test.for([
    ['Offer a lift and ask for a lift', 2],
    ['Search and filter the list', 1],
    ['Book a class and pay for it', 1],
    ['Choose a day and a time', 1],
  ])('reads %j as %i flows', ([text, count]) => {
    expect(subjectsOf(text, { nouns: false })).toHaveLength(count)
  })

  test('takes a bare “yes” only where the question can be answered by one', () => {
    expect(() => say(newSurvey(), 'yes', 'integrations')).toThrow('a few words of your own')
    expect(say(newSurvey(), 'yes', 'api').interview.answers).toMatchObject([{ text: 'yes' }])
  })

  test('follows up on what was known in an answer that ends in doubt', () => {
    const plan = reply(say(newSurvey(), 'Owners and walkers. Not sure who else.', 'actors'), '2')
    expect(idsIn(plan, 'actors')).toEqual(['actors', 'actorAbilities:owners', 'actorAbilities:walkers'])
    expect(idsIn(say(newSurvey(), 'I am a florist. No idea.', 'actors'), 'actors')).toEqual(['actors'])
  })

  test('leaves out the back end where there is none, but not where that is unknown', () => {
    const without = carryOn(newSurvey(), null, { hasBackend: 'No, just a page' })
    expect(sectionsOf(questionsOf(without))).not.toContain('backend')
    expect(idsIn(without, 'gaps')).toContain('infrastructure')
    expect(sectionsOf(questionsOf(say(newSurvey(), 'No idea', 'hasBackend')))).toContain('backend')
  })

  test('asks among the gaps only what is still open', () => {
    expect(idsIn(carryOn(newSurvey(), 'gaps'), 'gaps')).toEqual([
      'api',
      'access',
      'tests',
      'security',
      'performance',
      'deployment',
    ])
    const thin = carryOn(newSurvey(), 'gaps', { actors: 'None', flows: 'None' })
    expect(idsIn(thin, 'gaps')).toEqual(expect.arrayContaining(['roles', 'dataModel', 'errors']))
  })

  test('fills in what the repository answers, and keeps the citation only if it is confirmed as it stands', () => {
    const citation = makeCitation('prisma/schema.prisma')
    const plan = carryOn(newSurvey(), 'backend')
    plan.facts.found = [{ topic: 'data-store', name: 'PostgreSQL', citation }]
    expect(askedNow(plan)).toBe('dataStore')
    expect(say(plan, 'Looks good').interview.answers.at(-1)).toMatchObject({
      text: expect.stringContaining('PostgreSQL'),
      citations: [citation],
    })
    expect(say(plan, 'A spreadsheet').interview.answers.at(-1).citations).toEqual([])
  })

  test('holds the plan in Discover until it is finished or ended early', () => {
    const advance = { type: 'advance', from: 'discover' }
    expect(() => after(newSurvey(), advance)).toThrow('The interview is not finished')
    const stopped = after(newSurvey(), { type: 'stopInterview' })
    expect(after(stopped, advance).advancing).toBe(true)
    expect(after(carryOn(newSurvey()), advance).advancing).toBe(true)
    expect(askedNow(after(stopped, { type: 'resumeInterview' }))).toBe('name')
  })

  test('can be taken only in Discover', () => {
    expect(() => after(makePlan('define'), { type: 'startSurvey' })).toThrow('Go back to Scope')
  })
})

describe('changing an earlier answer', () => {
  const finished = carryOn(newSurvey())

  test('a new actor reopens the section with its question', () => {
    const plan = say(finished, 'Owners, walkers, vets', 'actors')
    expect(askedNow(plan)).toBe('actorAbilities:vets')
    expect(askedNow(say(plan, 'They read the notes'))).toBe('summary')
  })

  test('a respelled actor keeps their answer', () => {
    const plan = say(finished, 'Dog owners and walkers', 'actors')
    expect(askedNow(plan)).toBe('done')
    expect(plan.scope.additionalContext).toContain('Dog owners: what they can do — Words on actorAbilities:owners')
  })

  test('answers that no longer apply leave the Scope, and return with their question', () => {
    const without = say(finished, 'No', 'hasBackend')
    expect(without.scope.additionalContext).not.toContain('Words on dataStore')
    expect(say(without, 'Yes', 'hasBackend').scope.additionalContext).toContain('Words on dataStore')
  })

  test('a teammate’s answer is not replaced unseen', () => {
    const late = { type: 'answerQuestion', questionId: 'name', text: 'Paws' }
    expect(() => after(finished, late, { actor: TEAMMATE })).toThrow('Creator answered this while you were typing')
    expect(() => after(finished, { type: 'deferQuestion', questionId: 'name', as: 'skipped' })).toThrow(
      'already answered',
    )
  })
})

describe('the Scope', () => {
  test('is made of the answers, and keeps the request', () => {
    const plan = carryOn(newSurvey())
    expect(plan.scope.problem).toBe(ANSWERS.problem)
    expect(plan.scope.intendedBehavior).toBe(`${ANSWERS.oneLine}\n\n- Book a walk: An email with the time`)
    expect(criteriaOf(plan)).toEqual(ANSWERS.success.split('\n'))
    expect(plan.scope.additionalContext).toContain(plan.request)
    expect(plan.scope.additionalContext.match(/Team, time and budget — One freelancer, in six weeks/g)).toHaveLength(1)
  })

  test('lists “I don’t know” as open, and never takes it for the problem', () => {
    const { scope } = reply(say(newSurvey(), 'I don’t know', 'problem'), '2')
    expect(scope.problem).toBe(makeArtifacts().scope.problem)
    expect(scope.additionalContext).toContain('**Left open in the interview**\n\n- The problem — “I don’t know”')
  })

  test('keeps what a person typed into it meanwhile', () => {
    let plan = carryOn(newSurvey(), 'actors')
    plan = afterEdit(plan, 'scope.intendedBehavior', 'Typed by a person')
    plan = afterEdit(plan, 'scope.additionalContext', `${plan.scope.additionalContext}\n- A line of my own`)
    plan = afterEdit(plan, 'scope.successCriteria', [
      ...plan.scope.successCriteria,
      { id: 'own', text: 'Walkers get paid weekly' },
    ])
    plan = say(carryOn(plan), 'Ten bookings a week', 'success')
    expect(plan.scope.intendedBehavior).toBe('Typed by a person')
    expect(plan.scope.additionalContext).toContain('- A line of my own')
    expect(criteriaOf(plan)).toEqual(['Ten bookings a week', 'Walkers get paid weekly'])
  })

  test('takes the answers that were given before it was drafted', () => {
    const start = { key: '2027-01-04-001', request: 'A dog walking app', mode: 'smart', pace: 'speed', survey: true }
    const plan = afterDraft(say(startPlan(start, commandContext()).plan, ANSWERS.problem, 'problem'))
    expect(plan).toMatchObject({ pace: 'full', advancing: false, scope: { problem: ANSWERS.problem } })
  })

  test('holds the start of a long problem, and the rest as context', () => {
    const { scope } = say(newSurvey(), `${'Bookings get mixed up. '.repeat(60)}The end.`, 'problem')
    expect(scope.problem.length).toBeLessThanOrEqual(500)
    expect(scope.additionalContext).toContain('The end.')
  })

  test('has a criterion for each sentence of a one-line answer', () => {
    const { scope } = say(newSurvey(), 'Mrs. Owner needs no help. No child is left waiting.', 'success')
    expect(scope.successCriteria.map(({ text }) => text)).toEqual([
      'Mrs. Owner needs no help.',
      'No child is left waiting.',
    ])
  })

  test('is not filled with a bare “yes”', () => {
    expect(() => say(newSurvey(), 'ok', 'problem')).toThrow('a few words of your own')
  })
})
