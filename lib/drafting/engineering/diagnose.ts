import { capitalised, countOf } from '@/lib/text/wording'
import { AREAS, MATTERS, type Matter } from '@/lib/engine/engineering/areas'
import { CONSTRAINTS, constraintsIn } from '@/lib/engine/engineering/constraints'
import { quoteOf, sentencesIn } from '@/lib/engine/engineering/cues'
import type { Diagnosis, Gap, Known, Recommendation } from '@/lib/engine/engineering/engineering'
import { statementOn } from '@/lib/engine/engineering/filled-answers'
import { topicOf } from '@/lib/engine/engineering/write-hand-off'
import { lackingTopics } from '@/lib/engine/interview/scope-lacks'
import { TOPIC_NAMES, type Topic } from '@/lib/engine/interview/topics'
import type { Plan } from '@/lib/engine/plan/plan'
import { IN_USE } from './from-repository'
import { openQuestions } from './open-areas'
import { MATTER_OF, youSaid, type Situation } from './situation'

type Stake = [Gap['weight'], string]

/** What hangs on a matter that the repository does not settle. */
const MATTER_STAKES: Record<Matter, Stake> = {
  'back-end': ['HIGH', 'Changing it later means rebuilding.'],
  'data-store': ['HIGH', 'Moving data later is slow and risky.'],
  'front-end': ['HIGH', 'Changing it later means building every screen again.'],
  access: ['HIGH', 'A mistake here shows people what is not theirs.'],
  payments: ['HIGH', 'A payment company has to approve you before you can charge anyone.'],
  'success-criteria': ['HIGH', 'Without one, nobody can say when the work is done.'],
  'api-style': ['MEDIUM', 'It is hard to change once others rely on it.'],
  'background-jobs': ['MEDIUM', 'When such work fails, nobody is there to see it.'],
  email: ['MEDIUM', 'Email from a new sender easily lands in spam.'],
  texts: ['MEDIUM', 'Every message costs money, and registering as a sender can take weeks.'],
  hosting: ['MEDIUM', 'It sets the monthly cost, and who acts when it is down.'],
  testing: ['MEDIUM', 'Without tests, the people who use it find the faults.'],
}

/** What hangs on a question that only a person can answer. Any other can wait. */
const TOPIC_STAKES: Partial<Record<Topic, Stake>> = {
  problem: ['HIGH', 'Without it, nobody can tell whether this is the right thing to build.'],
  oneLine: ['HIGH', 'Every other choice depends on what it is for.'],
  behavior: ['HIGH', 'Nothing can be built until someone says what it should do.'],
  actors: ['HIGH', 'It decides who needs an account, and which screens there are.'],
  flows: ['HIGH', 'The screens and the data both follow from it.'],
  flowSteps: ['HIGH', 'The screens follow from it.'],
  security: ['HIGH', 'Private information brings legal duties, and limits where it may be kept.'],
  roles: ['HIGH', 'Without it, everyone can see and change everything.'],
  actorAbilities: ['MEDIUM', 'It decides what they may see and change.'],
  flowResponse: ['MEDIUM', 'It is what a test of this flow would check.'],
  flowData: ['MEDIUM', 'It decides what the tables hold.'],
  dataModel: ['MEDIUM', 'It decides what the tables hold.'],
  flowErrors: ['MEDIUM', 'Whoever builds it would have to guess what people see when it fails.'],
  errors: ['MEDIUM', 'Whoever builds it would have to guess what people see when it fails.'],
  integrations: ['MEDIUM', 'Each service needs an account and time to connect.'],
  team: ['MEDIUM', 'The recommendations cannot allow for who builds it, by when or with what money.'],
  performance: ['LOW', 'It changes the choices only at hundreds of thousands of people.'],
}

function knownOf({ request }: Plan, { answers, facts }: Situation, matters: Matter[]): Known[] {
  const given = answers
    .filter(({ certainty }) => certainty !== 'unknown')
    .map((answer): Known => ({
      topic: topicOf(answer),
      text: quoteOf(answer.text),
      source:
        answer.citations.length > 0 ? 'repository' : answer.certainty === 'doubtful' ? 'doubtful-answer' : 'answer',
      citations: answer.citations,
    }))
  const inRepository = AREAS.filter((area) => matters.includes(area)).flatMap((area): Known[] => {
    const statement = statementOn(facts, area)
    const isNews = statement && !given.some(({ text }) => text.includes(statement.text))
    return isNews ? [{ topic: MATTERS[area].name, source: 'repository', ...statement }] : []
  })
  return [{ topic: 'The request', text: quoteOf(request), source: 'answer', citations: [] }, ...given, ...inRepository]
}

/** Questions that matter here and were never put, as after an early switch. */
function unaskedTopics(plan: Plan, { answers, deferred, traits, isNew }: Situation, isWeighed: boolean): Topic[] {
  const expected: Topic[] = [
    ...(isNew || plan.interview?.kind === 'survey' ? (['problem', 'actors', 'flows', 'security'] as const) : []),
    ...lackingTopics(plan).filter((topic) => topic !== 'success'),
    ...(isWeighed && ![...traits.keys()].some((trait) => trait in CONSTRAINTS) ? (['team'] as const) : []),
  ]
  return [...new Set(expected)].filter((topic) => ![...answers, ...deferred].some((each) => each.topic === topic))
}

function builderGaps({ answers }: Situation): Gap[] {
  const text = answers.find(({ topic }) => topic === 'team')?.text ?? ''
  const stated = sentencesIn(text).flatMap((sentence) => constraintsIn(sentence, true))
  if (!stated.includes('alone') || !stated.includes('new-to-code') || /freelancer|developer|agent|\bAI\b/i.test(text))
    return []
  const why = `${capitalised(youSaid(text))}. Every choice here still takes programming, by a developer or a coding agent.`
  return [{ topic: 'Who writes the code', weight: 'HIGH', why, settledBy: null }]
}

function gapsOf(plan: Plan, situation: Situation, open: Map<Matter, string>, recommendations: Recommendation[]): Gap[] {
  const technical = [...open.keys()].flatMap((matter): Gap[] => {
    const recommendation = recommendations.find((each) => each.matter === matter)
    const isShown = recommendation?.option === IN_USE && recommendation.citations.length > 0
    if (recommendation?.confidence === 'HIGH') return []
    const [weight, stake] = isShown ? (['LOW', recommendation.confidenceReason] as const) : MATTER_STAKES[matter]
    const { name, question } = MATTERS[matter]
    return [{ topic: name, weight, why: `${question} ${stake}`, settledBy: recommendation ? matter : null }]
  })

  const gap = (topic: Topic, name: string, how: string): Gap => {
    const [weight, stake] = TOPIC_STAKES[topic] ?? ['LOW', 'No recommendation depends on it.']
    return { topic: name, weight, why: `${how} ${stake}`, settledBy: null }
  }
  const unanswered = openQuestions(situation)
    .filter(({ topic }) => topic === 'flowData' || ![...open.keys()].some((matter) => matter === MATTER_OF[topic]))
    // The survey asks about errors in general only because the flows left them open.
    .filter(({ topic }, _, all) => topic !== 'errors' || !all.some((each) => each.topic === 'flowErrors'))
    .map((asked) =>
      gap(asked.topic, topicOf(asked), asked.reply ? `${capitalised(youSaid(asked.reply))}.` : 'It was left open.'),
    )
  const isWeighed = recommendations.some(({ option, matter }) => option !== IN_USE && matter !== 'success-criteria')
  const unasked = unaskedTopics(plan, situation, isWeighed).map((topic) =>
    gap(topic, TOPIC_NAMES[topic], 'The interview has not asked this yet.'),
  )

  const order = ['HIGH', 'MEDIUM', 'LOW']
  return [...builderGaps(situation), ...unanswered, ...unasked, ...technical].toSorted(
    (a, b) => order.indexOf(a.weight) - order.indexOf(b.weight),
  )
}

/** What is known, what is missing, and how much each gap matters. `open` holds the matters that the work touches. */
export function diagnose(
  plan: Plan,
  situation: Situation,
  open: Map<Matter, string>,
  recommendations: Recommendation[],
): Diagnosis {
  const gaps = gapsOf(plan, situation, open, recommendations)
  const areas = AREAS.filter((area) => open.has(area))
  const shown = recommendations.filter(({ citations }) => citations.length > 0).length
  const forPeople = gaps.filter(({ settledBy }) => !settledBy).length
  const summary = [
    situation.isNew
      ? `The repository holds no product yet, so the recommendations rest on your answers and on common practice. This work touches ${countOf(areas.length, 'technical area')}.`
      : `This work touches ${countOf(areas.length, 'technical area')}, and the repository already has an answer for ${shown === 0 ? 'none' : shown === areas.length && shown > 1 ? 'all' : shown} of them.`,
    forPeople > 0 && `${countOf(forPeople, 'gap')} can only be filled by someone who knows the product.`,
  ]
  return {
    summary: summary.filter(Boolean).join(' '),
    known: knownOf(plan, situation, areas),
    gaps,
    leftOut: AREAS.filter((area) => !open.has(area)).map((area) => MATTERS[area].name),
  }
}
