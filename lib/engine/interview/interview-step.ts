import type { Plan } from '@/lib/engine/plan/plan'
import type { Asked, Detection, Interview } from './interview'
import { deferralOf, interviewOf, questionsOf, wasAsked } from './questions'
import { SECTION_DONE, type SectionId } from './topics'

/** The one thing that the interview waits for. `returned` is a skipped question, back at its section's end. */
export type InterviewStep =
  | { step: 'offer'; detection: Detection }
  | { step: 'question' | 'returned'; asked: Asked }
  | { step: 'summary'; section: SectionId }
  | { step: 'switched' | 'stopped' | 'done' }

export function sectionsOf(questions: Asked[]): SectionId[] {
  return [...new Set(questions.map(({ section }) => section))]
}

/** Null once nothing in the section is left to ask. */
export function openQuestionIn(interview: Interview, questions: Asked[], section: SectionId): InterviewStep | null {
  const own = questions.filter((each) => each.section === section)
  const unasked = own.find(({ questionId }) => !wasAsked(interview, questionId))
  if (unasked) return { step: 'question', asked: unasked }
  const skipped = own.find(({ questionId }) => deferralOf(interview, questionId)?.state === 'skipped')
  return skipped ? { step: 'returned', asked: skipped } : null
}

export function openOffer({ offer, detections }: Interview): Detection | null {
  return (offer && detections[offer.detection]) ?? null
}

export function interviewStep(plan: Plan): InterviewStep {
  const interview = interviewOf(plan)
  const detection = openOffer(interview)
  if (detection) return { step: 'offer', detection }
  if (interview.switched) return { step: 'switched' }
  if (interview.stopped) return { step: 'stopped' }
  const questions = questionsOf(plan)
  for (const section of sectionsOf(questions)) {
    const open = openQuestionIn(interview, questions, section)
    if (open) return open
    if (section !== 'scope' && !interview.confirmed.includes(section)) return { step: 'summary', section }
  }
  return { step: 'done' }
}

export function isUnderWay({ step }: InterviewStep): boolean {
  return step !== 'switched' && step !== 'stopped' && step !== 'done'
}

/** The section that the interview stands in, or would go on in, and how far it is in percent. */
export function progressOf(plan: Plan): { section: SectionId; percent: number } {
  const interview = interviewOf(plan)
  const questions = questionsOf(plan)
  const sections = sectionsOf(questions)
  const section = sections.find((each) => !interview.confirmed.includes(each))
  if (!section) return { section: sections.at(-1) ?? 'scope', percent: 100 }
  const previous = sections[sections.indexOf(section) - 1]
  const from = previous ? SECTION_DONE[previous] : 0
  const own = questions.filter((each) => each.section === section)
  const steps = own.length + (section === 'scope' ? 0 : 1)
  const share = own.filter(({ questionId }) => wasAsked(interview, questionId)).length / steps
  return { section, percent: Math.floor(from + (SECTION_DONE[section] - from) * share) }
}

/** What keeps the plan in Discover. The short interview's questions never do: the Scope's own checks see to that. */
export function interviewLacks(plan: Plan): string[] {
  if (plan.phase !== 'discover' || !plan.interview) return []
  if (plan.interview.offer) return ['The interview has offered engineering mode. Choose one of its three options.']
  const isOpen = plan.interview.kind === 'survey' && isUnderWay(interviewStep(plan))
  return isOpen ? ['The interview is not finished. Go on with it, or end it early.'] : []
}
