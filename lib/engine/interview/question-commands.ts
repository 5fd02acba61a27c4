import { z } from 'zod'
import { idSchema, LIMITS, requiredText, typedText } from '@/lib/engine/limits'
import { personActing, record, recordAutomatic, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { shortened } from '@/lib/text/wording'
import { detectCliff, hedgesIn } from './detect-cliff'
import type { Answer, Asked, Cliff, Deferred, Interview } from './interview'
import { openOffer } from './interview-step'
import { keepInStep } from './keep-in-step'
import { normalised } from './plain-words'
import { WORDING } from './question-wording'
import { answerTo, deferralOf, interviewOf, questionsOf } from './questions'
import { isConfirmation, isNavigation } from './replies'
import { isVague } from './scope-lacks'
import { suggestionFor } from './suggestion'
import { labelOf, writeScope } from './write-scope'

const ABOUT_THE_SPEAKER = /\b(?:i|i['’]?m|sorry|question|honest(?:ly)?)\b|\?/i
const FEWEST_WORDS = 3

function admitsNotKnowing(text: string): boolean {
  return detectCliff(text)?.confidence === 'HIGH'
}

/** What is said before the admission, as in "Customers and staff. Not sure who else." */
function knownPartOf(text: string): string | null {
  const sentences = text.split(/(?<=[.!?]\s|\n)/)
  const part = sentences
    .slice(0, Math.max(0, sentences.findIndex(admitsNotKnowing)))
    .join('')
    .trim()
  return part.split(/\s+/).length >= FEWEST_WORDS && !ABOUT_THE_SPEAKER.test(part) ? part : null
}

function weighAnswer(text: string): Pick<Answer, 'certainty' | 'knownPart'> {
  if (admitsNotKnowing(text)) {
    const knownPart = knownPartOf(text)
    return knownPart === null ? { certainty: 'unknown' } : { certainty: 'doubtful', knownPart }
  }
  const hedges = [...new Set(hedgesIn(text))].sort((a, b) => b.length - a.length)
  if (hedges.length === 0) return { certainty: 'confident' }
  const rest = hedges.reduce((left, hedge) => left.replaceAll(hedge, ' '), normalised(text))
  return { certainty: isVague(rest) ? 'unknown' : 'doubtful' }
}

/** After this many declines, cliffs are only logged. */
const MOST_DECLINES = 2

export const questionIdSchema = z.string().max(200)

export const questionCommandSchemas = [
  z.object({
    type: z.literal('answerQuestion'),
    questionId: questionIdSchema,
    text: requiredText('An answer'),
    /** The answer that the person saw there, so that nobody replaces a teammate's unseen. */
    replaces: typedText('An answer').nullable().default(null),
  }),
  z.object({
    type: z.literal('deferQuestion'),
    questionId: questionIdSchema,
    as: z.enum(['skipped', 'engineering', 'not-applicable']),
  }),
  z.object({
    type: z.literal('handQuestion'),
    questionId: questionIdSchema,
    to: idSchema,
    note: typedText('A note', LIMITS.lineCharacters).default(''),
  }),
] as const

export function storedInterview({ plan }: Turn): Interview {
  return (plan.interview ??= interviewOf(plan))
}

function findQuestion({ plan }: Turn, questionId: string): Asked {
  const asked = questionsOf(plan).find((each) => each.questionId === questionId)
  return asked ?? refuse('not_found', 'That question is no longer part of the interview.')
}

function without<Item extends Asked>(items: Item[], { questionId }: Asked): Item[] {
  return items.filter((item) => item.questionId !== questionId)
}

export function dropDeferral(interview: Interview, asked: Asked): void {
  interview.deferred = without(interview.deferred, asked)
}

export function afterChange(turn: Turn, answered: Asked | null = null): void {
  keepInStep(turn.plan, storedInterview(turn))
  writeScope(turn, answered?.topic ?? null)
}

const FEWEST_WORDS_KEPT = 3

/** Whether an answer says anything besides that its author does not know. */
function saysSomething({ text, certainty }: Answer): boolean {
  const wordsIn = (words: string): number => words.match(/\S+/g)?.length ?? 0
  return certainty !== 'unknown' || wordsIn(text) - wordsIn(detectCliff(text)?.signal ?? text) >= FEWEST_WORDS_KEPT
}

/** Whatever has been answered so far stays, unless the question turns out not to apply. */
export function defer(turn: Turn, asked: Asked, state: Deferred['state'], handed: Deferred['handed'] = null): void {
  const interview = storedInterview(turn)
  const answer = answerTo(interview, asked.questionId)
  if (answer && (state === 'not-applicable' || !saysSomething(answer)))
    interview.answers = without(interview.answers, asked)
  interview.deferred = [...without(interview.deferred, asked), { ...asked, at: turn.now, state, handed }]
}

function refuseIfOffered(interview: Interview, { questionId }: Asked): void {
  if (openOffer(interview)?.questionId === questionId) {
    refuse('conflict', 'Engineering mode is on offer for this question. Choose one of its three options first.')
  }
}

/** Finds the question, provided that it is still open. */
function unanswered(turn: Turn, questionId: string): Asked {
  const interview = storedInterview(turn)
  const asked = findQuestion(turn, questionId)
  refuseIfOffered(interview, asked)
  const answer = answerTo(interview, questionId)
  if (answer && answer.certainty !== 'unknown' && !deferralOf(interview, questionId))
    refuse('stale', `${answer.by.name} has already answered this question.`)
  return asked
}

const DEFERRAL_VERBS = {
  skipped: 'skipped',
  engineering: 'left to engineering mode',
  'not-applicable': 'marked as not applicable',
}

function putOff(turn: Turn, questionId: string, as: keyof typeof DEFERRAL_VERBS): void {
  const asked = unanswered(turn, questionId)
  if (deferralOf(storedInterview(turn), questionId)?.state === as) return
  defer(turn, asked, as)
  record(turn, 'interview.deferred', `${DEFERRAL_VERBS[as]} the question “${labelOf(asked)}”`, { questionId, as })
  afterChange(turn)
}

function cliffIn(interview: Interview, asked: Asked, text: string): Cliff | null {
  if (asked.section === 'decision_gate') return null
  const earlier = without(interview.answers, asked).filter(({ section }) => section === asked.section)
  return detectCliff(
    text,
    earlier.map((answer) => answer.text).filter((each) => !isConfirmation(each)),
  )
}

function logCliff(turn: Turn, asked: Asked, response: string, cliff: Cliff, mayOffer: boolean): void {
  const interview = storedInterview(turn)
  const offered = mayOffer && interview.declinedOffers < MOST_DECLINES && !interview.offer && !interview.switched
  const { section, questionId, question } = asked
  const count = interview.detections.push({ ...cliff, at: turn.now, section, questionId, question, response, offered })
  if (offered) interview.offer = { detection: count - 1, unclearReply: null }
  const summary = `noticed “${shortened(cliff.signal, 60)}” in an answer${offered ? ', and offered engineering mode' : ''}`
  recordAutomatic(turn, 'interview.cliff', summary, { questionId, ...cliff, offered })
}

export const questionHandlers: Handlers<typeof questionCommandSchemas> = {
  answerQuestion(turn, { questionId, text: typed, replaces }) {
    const interview = storedInterview(turn)
    const asked = findQuestion(turn, questionId)
    const before = answerTo(interview, questionId)
    const deferral = deferralOf(interview, questionId)
    const isUnchanged = before?.text === typed.trim()
    if (isUnchanged && !deferral) return
    if (before && !isUnchanged && before.text !== replaces) {
      refuse(
        'stale',
        `${before.by.name} answered this while you were typing. Read that answer before you replace it.`,
        {
          current: { value: before.text, version: 0, by: before.by.name },
        },
      )
    }
    // A teammate who knows the answer makes the offer needless.
    if (openOffer(interview)?.questionId === questionId && before?.by.id !== turn.actor?.id) interview.offer = null
    refuseIfOffered(interview, asked)
    if (isNavigation(typed)) {
      putOff(turn, questionId, 'skipped')
      return
    }

    const suggestion = suggestionFor(turn.plan, asked.topic)
    const agrees = isConfirmation(typed)
    // "Yes" is an answer of its own to whether it needs a server.
    const confirms = agrees && suggestion && (asked.topic !== 'hasBackend' || /^yes/i.test(suggestion.text))
    if (agrees && !confirms && !WORDING[asked.topic].yesOrNo) {
      refuse('invalid', 'This one needs a few words of your own. You can also skip it.')
    }
    const text = confirms ? suggestion.text : typed.trim()
    const isSuggested = text === suggestion?.text
    const weight = isSuggested ? { certainty: 'confident' as const } : weighAnswer(text)
    const cliff = isSuggested || agrees || isUnchanged ? null : cliffIn(interview, asked, text)
    const citations = isSuggested ? suggestion.citations : []
    const answer = { ...asked, text, ...weight, citations, by: personActing(turn), at: turn.now }
    interview.answers = [...without(interview.answers, asked), answer]
    record(turn, 'interview.answered', `${before ? 'changed the answer to' : 'answered'} “${labelOf(asked)}”`, {
      questionId,
      before: before?.text ?? null,
      after: text,
    })
    // The survey is its asker's. A teammate who does not know either hands the question back, and is offered nothing.
    const wasHanded = deferral?.handed?.to.id === answer.by.id
    if (cliff) logCliff(turn, asked, text, cliff, !wasHanded)
    dropDeferral(interview, asked)
    if (wasHanded && answer.certainty === 'unknown')
      interview.deferred.push({ ...asked, at: turn.now, state: 'skipped', handed: null })
    afterChange(turn, asked)
  },

  deferQuestion: (turn, { questionId, as }) => putOff(turn, questionId, as),

  handQuestion(turn, { questionId, to, note }) {
    const asked = unanswered(turn, questionId)
    const by = personActing(turn)
    const teammate = turn.approvers.find(({ id }) => id === to)
    if (!teammate) refuse('invalid', 'Choose a teammate who can edit plans in this workspace.')
    defer(turn, asked, 'handed', { to: teammate, by, note: note.trim() })
    record(turn, 'interview.handed', `asked ${teammate.name} to answer “${labelOf(asked)}”`, { questionId, to, note })
    afterChange(turn)
  },
}
