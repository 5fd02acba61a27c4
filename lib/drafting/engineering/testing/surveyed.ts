import { advise } from '@/lib/drafting/engineering/advise'
import { draftArtifact } from '@/lib/drafting/draft-artifact'
import { findFacts } from '@/lib/drafting/facts/find-facts'
import { filledAnswer } from '@/lib/engine/engineering/filled-answers'
import { interviewStep } from '@/lib/engine/interview/interview-step'
import type { Topic } from '@/lib/engine/interview/topics'
import type { Plan } from '@/lib/engine/plan/plan'
import { startPlan } from '@/lib/engine/plan/start-plan'
import { after, afterDraft, afterReport, commandContext } from '@/lib/engine/testing/make-plan'
import type { Snapshot } from '@/lib/repo/snapshot'

const CONFIRM = Symbol('confirm what the repository filled in')
export const NOT_APPLICABLE = Symbol('not applicable')

/** By topic, or by `topic:subject`. A question with no reply here is left to engineering mode. */
export type Replies = Partial<Record<Topic | `${Topic}:${string}`, string | symbol>>

/** Does the worker's part, for the advice that the plan waits for. */
export async function afterAdvice(plan: Plan, snapshot: Snapshot): Promise<Plan> {
  const advice = await advise(plan, snapshot)
  return afterReport(plan, { type: 'advised', jobId: plan.engineering.jobId, outcome: { advice } })
}

function afterStep(plan: Plan, replies: Replies): Plan {
  const step = interviewStep(plan)
  if (step.step === 'summary') return after(plan, { type: 'confirmSection', section: step.section })
  if (step.step === 'offer')
    return after(plan, { type: 'replyToOffer', questionId: step.detection.questionId, reply: '2' })
  const { questionId, topic, subject } = step.asked
  const reply = replies[`${topic}:${subject}`] ?? replies[topic]
  const text = reply === CONFIRM ? filledAnswer(plan, topic)?.text : reply
  return typeof text === 'string'
    ? after(plan, { type: 'answerQuestion', questionId, text })
    : after(plan, {
        type: 'deferQuestion',
        questionId,
        as: reply === NOT_APPLICABLE ? 'not-applicable' : 'engineering',
      })
}

/** A plan in engineering mode, after the whole survey; without replies, after a switch before the first question. */
export async function surveyed(request: string, snapshot: Snapshot, replies?: Replies): Promise<Plan> {
  const given = commandContext()
  let { plan } = startPlan({ key: '2027-01-04-001', request, mode: 'detailed', pace: 'full' }, given)
  plan = afterDraft(plan, { scope: (await draftArtifact('scope', plan, snapshot, given.newId)).artifact })
  if (replies) {
    plan = after(plan, { type: 'startSurvey' })
    plan = afterReport(plan, {
      type: 'factsRead',
      jobId: plan.facts.jobId,
      outcome: { found: await findFacts(snapshot) },
    })
    while (interviewStep(plan).step !== 'done') plan = afterStep(plan, replies)
  }
  return afterAdvice(after(plan, { type: 'switchToEngineering' }), snapshot)
}
