import type { Asked, Deferred } from '@/lib/engine/interview/interview'
import { TOPIC_NAMES, type Topic } from '@/lib/engine/interview/topics'
import type { Plan } from '@/lib/engine/plan/plan'
import { mentionsIn } from './catalogue/catalogue'
import { CONSTRAINTS, constraintsIn } from './constraints'
import { quoteOf, sentencesIn } from './cues'
import type { HandOffLine, HandOffLines } from './hand-off'

/** To name a technology in answer to one of these is to ask for it. */
const CHOOSING: (Topic | null)[] = [
  'team',
  'dataStore',
  'integrations',
  'infrastructure',
  'api',
  'access',
  'tests',
  'deployment',
  'decisions',
  'decisionChoice',
]
const WISH = /\b(?:prefer|rather|want|like to|must|should|let['’]?s|avoid|us(?:e|ing)|built? (?:it )?(?:on|with|in))\b/i

const DEFERRAL_NAMES: Record<Deferred['state'], string> = {
  skipped: 'Skipped',
  handed: 'Handed to a teammate',
  engineering: 'Left to engineering mode',
  'not-applicable': 'Not applicable',
}

export function topicOf({ topic, subject }: Pick<Asked, 'topic' | 'subject'>): string {
  return subject ? `${TOPIC_NAMES[topic]} (${quoteOf(subject)})` : TOPIC_NAMES[topic]
}

function distinct(lines: HandOffLine[]): HandOffLine[] {
  return lines.filter((line, index) => lines.findIndex(({ text }) => text === line.text) === index)
}

/** What the request and the answers so far say about the people who gave them. */
export function writeHandOff({ request, interview }: Pick<Plan, 'request' | 'interview'>): HandOffLines {
  const answers = interview?.answers ?? []
  // A confirmed answer holds the repository's words, not a person's.
  const said = [
    ...answers.filter(({ citations }) => citations.length === 0),
    { topic: null, text: request, certainty: null },
  ].flatMap(({ topic, text, certainty }) => sentencesIn(text).map((sentence) => ({ topic, sentence, certainty })))
  const constraints = said.flatMap(({ topic, sentence }) =>
    constraintsIn(sentence, topic === 'team').map((each) => ({ ...CONSTRAINTS[each], quote: quoteOf(sentence) })),
  )
  const preferences = said
    .filter(({ certainty }) => certainty !== 'unknown')
    .filter(
      ({ topic, sentence }) => CHOOSING.includes(topic) || (topic !== 'decisionAlternatives' && WISH.test(sentence)),
    )
    .flatMap(({ sentence, certainty }) =>
      mentionsIn(sentence).map(({ words, avoided }) => ({
        text: `${avoided ? 'Wants to avoid' : certainty === 'doubtful' ? 'Leans towards' : 'Wants'} ${words}`,
        quote: quoteOf(sentence),
      })),
    )
  const topics = (isSure: boolean): HandOffLine[] =>
    answers
      .filter(({ certainty }) => (certainty === 'confident') === isSure)
      .map((answer) => ({ text: topicOf(answer), quote: quoteOf(answer.text) }))

  return {
    preferences: distinct(preferences),
    constraints: distinct(constraints.map(({ line, quote }) => ({ text: line, quote }))),
    confidentTopics: topics(true),
    doubtfulTopics: topics(false),
    deferredQuestions: (interview?.deferred ?? [])
      .filter(({ state }) => state !== 'not-applicable')
      .map(({ questionId, question, state }) => {
        const response = interview?.detections.findLast((each) => each.questionId === questionId)?.response
        return { text: `${DEFERRAL_NAMES[state]}: ${quoteOf(question)}`, quote: response ? quoteOf(response) : null }
      }),
    guidance: distinct(constraints.flatMap(({ guidance, quote }) => (guidance ? { text: guidance, quote } : []))),
  }
}
