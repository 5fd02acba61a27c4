import { z } from 'zod'
import { shortened } from '@/lib/text/wording'
import { requestFacts } from '@/lib/engine/engineering/facts-commands'
import { startEngineering } from '@/lib/engine/engineering/start'
import { requiredText } from '@/lib/engine/limits'
import { personActing, record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import type { Detection, Interview } from './interview'
import { openOffer, openQuestionIn, progressOf, sectionsOf } from './interview-step'
import {
  afterChange,
  defer,
  dropDeferral,
  questionCommandSchemas,
  questionHandlers,
  questionIdSchema,
  storedInterview,
} from './question-commands'
import { newInterview, questionsOf } from './questions'
import { offerChoiceOf, type OfferChoice } from './replies'
import { SECTION_NAMES, SURVEY_SECTIONS } from './topics'

const UNCLEAR_REPLY_CHARACTERS = 200

export const interviewCommandSchemas = [
  ...questionCommandSchemas,
  z.object({ type: z.literal('startSurvey') }),
  z.object({ type: z.literal('confirmSection'), section: z.enum(SURVEY_SECTIONS) }),
  z.object({ type: z.literal('replyToOffer'), questionId: questionIdSchema, reply: requiredText('A reply') }),
  z.object({ type: z.literal('switchToEngineering') }),
  z.object({ type: z.literal('stopInterview') }),
  z.object({ type: z.literal('resumeInterview') }),
] as const

/** A new interview, so declines count from nothing. The answers and the log of the short one carry over. */
export function startSurvey(turn: Turn): void {
  const { plan } = turn
  const earlier = storedInterview(turn)
  if (earlier.kind === 'survey') return
  if (plan.phase !== 'discover') refuse('conflict', 'The interview fills in the Scope. Go back to Scope to take it.')
  if (earlier.offer) refuse('conflict', 'Engineering mode is on offer. Choose one of its three options first.')
  const { answers, deferred, detections, written } = earlier
  plan.interview = { ...newInterview('survey'), answers, deferred, detections, written }
  Object.assign(plan, { pace: 'full', advancing: false })
  record(turn, 'interview.started', 'started the full interview')
  requestFacts(turn)
  afterChange(turn)
}

function settleOffer(turn: Turn, interview: Interview, detection: Detection, choice: OfferChoice): void {
  const asked = questionsOf(turn.plan).find(({ questionId }) => questionId === detection.questionId)
  interview.offer = null
  detection.accepted = choice === 'switch'
  if (asked && choice === 'skip') defer(turn, asked, 'skipped')
  else if (asked) dropDeferral(interview, asked)
  if (choice !== 'switch') {
    interview.declinedOffers += 1
    const summary = `declined engineering mode, and ${choice === 'skip' ? 'skipped the question' : 'went on with the interview'}`
    record(turn, 'interview.declined', summary, { questionId: detection.questionId, choice })
  }
  afterChange(turn)
}

function switchOver(turn: Turn, interview: Interview): void {
  const trigger = openOffer(interview)
  if (trigger) settleOffer(turn, interview, trigger, 'switch')
  const section = trigger?.section ?? progressOf(turn.plan).section
  interview.switched = { at: turn.now, by: personActing(turn), section, trigger }
  record(turn, 'interview.switched', 'switched to engineering mode', { section, offered: trigger !== null })
  startEngineering(turn, interview.switched)
}

export const interviewHandlers: Handlers<typeof interviewCommandSchemas> = {
  ...questionHandlers,
  startSurvey,

  confirmSection(turn, { section }) {
    const interview = storedInterview(turn)
    if (interview.confirmed.includes(section)) return
    const questions = questionsOf(turn.plan)
    const isDue = sectionsOf(questions).find((each) => !interview.confirmed.includes(each)) === section
    if (!isDue || interview.offer || openQuestionIn(interview, questions, section)) {
      refuse('conflict', `“${SECTION_NAMES[section]}” cannot be confirmed yet. A question is still open.`)
    }
    interview.confirmed.push(section)
    record(turn, 'interview.confirmed', `confirmed the interview’s section “${SECTION_NAMES[section]}”`, { section })
  },

  replyToOffer(turn, { questionId, reply }) {
    const interview = storedInterview(turn)
    const detection = openOffer(interview)
    if (!interview.offer || detection?.questionId !== questionId)
      refuse('stale', 'Someone has already replied to this offer.')
    const choice = offerChoiceOf(reply)
    if (choice === 'switch') switchOver(turn, interview)
    else if (choice) settleOffer(turn, interview, detection, choice)
    else {
      interview.offer.unclearReply = shortened(reply.trim(), UNCLEAR_REPLY_CHARACTERS)
      record(turn, 'interview.unclear', 'replied to the offer with none of its three options', { reply })
    }
  },

  switchToEngineering(turn) {
    const interview = storedInterview(turn)
    if (!interview.switched) switchOver(turn, interview)
  },

  stopInterview(turn) {
    const interview = storedInterview(turn)
    if (interview.offer) refuse('conflict', 'Engineering mode is on offer. Choose one of its three options first.')
    if (interview.stopped) return
    interview.stopped = true
    record(turn, 'interview.stopped', 'ended the interview early')
  },

  resumeInterview(turn) {
    const { interview } = turn.plan
    if (!interview?.switched && !interview?.stopped) return
    Object.assign(interview, { switched: null, stopped: false })
    record(turn, 'interview.resumed', 'went on with the interview')
  },
}
