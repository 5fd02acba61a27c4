import type { Plan } from '@/lib/engine/plan/plan'
import type { Answer, Asked, Deferred, Interview } from './interview'
import { subjectKey, subjectsOf } from './listed-items'
import { WORDING } from './question-wording'
import { lackingTopics, SCOPE_TOPICS } from './scope-lacks'
import type { SectionId, Topic } from './topics'

export function newInterview(kind: Interview['kind']): Interview {
  return {
    kind,
    answers: [],
    setAside: [],
    deferred: [],
    confirmed: [],
    detections: [],
    offer: null,
    declinedOffers: 0,
    switched: null,
    stopped: false,
    written: {},
  }
}

/** Every plan has a short interview, though most have nothing to be asked in it. */
export function interviewOf(plan: Plan): Interview {
  return plan.interview ?? newInterview('short')
}

export function answerTo({ answers }: Interview, questionId: string): Answer | undefined {
  return answers.find((answer) => answer.questionId === questionId)
}

export function deferralOf({ deferred }: Interview, questionId: string): Deferred | undefined {
  return deferred.find((each) => each.questionId === questionId)
}

/** Answered or put off. */
export function wasAsked(interview: Interview, questionId: string): boolean {
  return (answerTo(interview, questionId) ?? deferralOf(interview, questionId)) !== undefined
}

/** The text of an answer, unless it says that the person does not know. */
export function knownText(interview: Interview, questionId: string): string | null {
  const answer = answerTo(interview, questionId)
  return answer && answer.certainty !== 'unknown' ? (answer.knownPart ?? answer.text) : null
}

/** How many questions were asked, apply, and have no answer. */
export function openPoints({ answers, deferred }: Interview): number {
  const open = [
    ...answers.filter(({ certainty, knownPart }) => certainty === 'unknown' || knownPart),
    ...deferred.filter(({ state }) => state !== 'not-applicable'),
  ]
  return new Set(open.map(({ questionId }) => questionId)).size
}

/** Assumed until someone says no. */
export function hasBackend(interview: Interview): boolean {
  return !/^\W*(?:no|nope|nah|not really|it (?:does not|doesn.?t))\b/i.test(knownText(interview, 'hasBackend') ?? '')
}

function asked(section: SectionId, topic: Topic, subject: string | null = null): Asked {
  const questionId = subject === null ? topic : `${topic}:${subjectKey(subject)}`
  return { questionId, topic, section, subject, question: WORDING[topic].ask.replace('{}', () => subject ?? '') }
}

function listWithFollowUps(interview: Interview, section: SectionId, list: Topic, followUps: Topic[]): Asked[] {
  const subjects = subjectsOf(knownText(interview, list) ?? '', { nouns: list === 'actors' })
  return [
    asked(section, list),
    ...subjects.flatMap((subject) => followUps.map((each) => asked(section, each, subject))),
  ]
}

function gapTopics(interview: Interview): Topic[] {
  const isCovered = (topic: Topic): boolean =>
    interview.answers.some((answer) => answer.topic === topic && answer.certainty !== 'unknown')
  const backend = hasBackend(interview)
  const open: [Topic, boolean][] = [
    ['roles', !isCovered('actorAbilities')],
    ['dataModel', backend && !isCovered('flowData')],
    ['api', backend],
    ['access', backend],
    ['errors', !isCovered('flowErrors')],
    ['tests', true],
    ['security', true],
    ['performance', true],
    ['deployment', true],
  ]
  const topics = open.filter(([topic, isOpen]) => isOpen || wasAsked(interview, topic)).map(([topic]) => topic)
  return backend ? topics : ['infrastructure', ...topics]
}

export function surveyQuestions(interview: Interview): Asked[] {
  const carriedOver: Topic[] = answerTo(interview, 'behavior') ? ['behavior'] : []
  const pitch: Topic[] = ['name', 'oneLine', 'problem', 'audience', ...carriedOver, 'success', 'team', 'hasBackend']
  const backend: Topic[] = hasBackend(interview) ? ['dataStore', 'integrations', 'infrastructure'] : []
  return [
    ...pitch.map((topic) => asked('pitch', topic)),
    ...listWithFollowUps(interview, 'actors', 'actors', ['actorAbilities']),
    ...listWithFollowUps(interview, 'walkthroughs', 'flows', ['flowSteps', 'flowResponse', 'flowData', 'flowErrors']),
    ...backend.map((topic) => asked('backend', topic)),
    ...gapTopics(interview).map((topic) => asked('gaps', topic)),
    ...listWithFollowUps(interview, 'decision_gate', 'decisions', [
      'decisionChoice',
      'decisionReason',
      'decisionAlternatives',
    ]),
  ]
}

/** Every question, in order, as far as the answers so far tell. */
export function questionsOf(plan: Plan): Asked[] {
  const interview = interviewOf(plan)
  if (interview.kind === 'survey') return surveyQuestions(interview)
  const lacking = lackingTopics(plan)
  return SCOPE_TOPICS.filter((topic) => lacking.includes(topic) || wasAsked(interview, topic)).map((topic) =>
    asked('scope', topic),
  )
}
