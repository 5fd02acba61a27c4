import { interviewStep } from '@/lib/engine/interview/interview-step'
import type { SectionId } from '@/lib/engine/interview/topics'
import type { Plan } from '@/lib/engine/plan/plan'
import { after, makePlan } from '@/lib/engine/testing/make-plan'

export const ANSWERS: Record<string, string> = {
  name: 'Walkies',
  oneLine: 'Dog owners book a walker for a free slot.',
  problem: 'Bookings come by text message and get mixed up.',
  audience: 'Dog owners who work all day',
  success: 'A booking takes under two minutes\nNo slot is booked twice',
  team: 'One freelancer, in six weeks',
  hasBackend: 'Yes',
  actors: 'Owners and walkers',
  flows: 'Book a walk',
  flowResponse: 'An email with the time',
  decisions: 'Nothing yet',
}

export function newSurvey(): Plan {
  return after(makePlan('discover'), { type: 'startSurvey' })
}

export function askedNow(plan: Plan): string {
  const now = interviewStep(plan)
  return 'asked' in now ? now.asked.questionId : now.step
}

/** Answers the question that is being asked, or changes the answer to another. */
export function say(plan: Plan, text: string, questionId = askedNow(plan)): Plan {
  const replaces = plan.interview?.answers.find((answer) => answer.questionId === questionId)?.text ?? null
  return after(plan, { type: 'answerQuestion', questionId, text, replaces })
}

export function reply(plan: Plan, text: string): Plan {
  const { questionId } = plan.interview!.detections[plan.interview!.offer!.detection]!
  return after(plan, { type: 'replyToOffer', questionId, reply: text })
}

/** Answers and confirms up to the first question of a section, or to anything that is neither question nor summary. */
export function carryOn(plan: Plan, until: SectionId | null = null, answers: Record<string, string> = {}): Plan {
  const now = interviewStep(plan)
  if (now.step === 'summary' && now.section !== 'scope') {
    return carryOn(after(plan, { type: 'confirmSection', section: now.section }), until, answers)
  }
  if (now.step !== 'question' || now.asked.section === until) return plan
  const { topic, questionId } = now.asked
  return carryOn(say(plan, answers[topic] ?? ANSWERS[topic] ?? `Words on ${questionId}`), until, answers)
}
