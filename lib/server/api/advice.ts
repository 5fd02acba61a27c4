import { enforcementOf, GATE_RULES, type GateId, type GatePolicy } from '@/lib/engine/gates/gate'
import { wantsPullRequest } from '@/lib/engine/hosts/owed-to-host'
import { interviewStep } from '@/lib/engine/interview/interview-step'
import { OFFER_OPTIONS } from '@/lib/engine/interview/replies'
import { suggestionFor } from '@/lib/engine/interview/suggestion'
import { nextStep } from '@/lib/engine/plan/next-step'
import { ARTIFACT_NAMES } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { unansweredReviews } from '@/lib/engine/reviews/review-items'
import { LEASE_MINUTES, leaseOf } from '@/lib/engine/tasks/leases'
import { lacksTasks } from '@/lib/engine/tasks/preview-slicing'
import { isFinished, liveTasks, type Task } from '@/lib/engine/tasks/task'
import { graphOf } from '@/lib/engine/tasks/task-graph'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import { shortened } from '@/lib/text/wording'
import { OFFER } from './plan-commands'
import type { Next, PlanShape } from './shapes'

const READ_AGAIN = 'Call read_plan with wait.'
/** The whole note is in the plan's `reviews`. */
const QUOTED_CHARACTERS = 1_000

export function openQuestion(plan: Plan): PlanShape['question'] {
  if (plan.phase !== 'discover' || plan.status !== 'open' || !plan.scope) return null
  const open = interviewStep(plan)
  if (open.step === 'offer') {
    const options = OFFER_OPTIONS.map(({ label }, index) => `${index + 1}: ${label}.`).join(' ')
    return { id: OFFER + open.detection.questionId, text: `Reply with a number. ${options}`, suggestion: null }
  }
  if (open.step !== 'question' && open.step !== 'returned') return null
  const { questionId, question, topic } = open.asked
  return { id: questionId, text: question, suggestion: suggestionFor(plan, topic)?.text ?? null }
}

/** Whether Groundplan is at work on the plan, so that it will change with nobody's help. */
export function isBusy(plan: Plan): boolean {
  const { status, publishing, drafting, gates } = plan
  const isUnderWay =
    Object.values(drafting).some(({ jobId }) => jobId !== null) ||
    Object.values(gates).some((gate) => gate.status === 'running')
  return publishing.job !== null || wantsPullRequest(plan) || (status === 'open' && isUnderWay)
}

function publishAdvice({ tasks, publishing: { last, failure, statusBases } }: Plan): string {
  if (failure !== null) return `The last publish failed. ${failure}`
  return last && liveTasks(tasks).every(({ id, status }) => statusBases[id] === status)
    ? `Their ticks are on the branch ${last.branch}.`
    : 'publish_plan pushes the plan and its ticks to its branch.'
}

function taskAdvice(plan: Plan): Next {
  const tasks = liveTasks(plan.tasks)
  if (plan.slicing === 'declined') return { step: 'none', message: 'The team chose to leave this plan without tasks.' }
  if (tasks.length === 0) return { step: 'create-tasks', message: 'The last gate is behind you. Call create_tasks.' }
  if (lacksTasks(plan)) return { step: 'create-tasks', message: 'A criterion has no task yet. Call create_tasks.' }
  if (graphOf(plan).ready.size > 0) return { step: 'claim', message: 'Call claim_next_task for a task to do.' }
  return tasks.every(({ status }) => isFinished(status))
    ? { step: 'none', message: `Every task is finished. ${publishAdvice(plan)}` }
    : { step: 'none', message: 'No task is free: the rest are taken, blocked or wait for others. See list_tasks.' }
}

function blockedAdvice(plan: Plan, policy: GatePolicy, gate: GateId, block: string): Next {
  const last = plan.justifications.findLast((each) => each.gate === gate)
  const rejection = last?.status === 'rejected' ? last.decision : null
  const skip = rejection
    ? `${rejection.by.name} rejected an override: “${rejection.comment}”`
    : `If the gate is wrong, call ask_for_skip${enforcementOf(gate, policy) === 'mandatory' ? ', which a person must approve' : ''}.`
  const message = `The ${GATE_RULES[gate].name} (gate “${gate}”) is blocked. ${block} Mend the plan with edit_plan (read_evidence says what was found), then call advance_plan; ground_plan checks it again as it is. ${skip}`
  return { step: 'edit', message }
}

function stepOf(plan: Plan, policy: GatePolicy, url: string): Next {
  const next = nextStep(plan, policy)
  const advance = `call advance_plan with from “${plan.phase}”`
  const person = (what: string): Next => ({
    step: 'person',
    message: `A person must ${what} at ${url}; no token can. Tell your user. ${READ_AGAIN}`,
  })
  if (isBusy(plan)) return { step: 'wait', message: `Groundplan is still at work on the plan. ${READ_AGAIN}` }
  switch (next.step) {
    case 'ended':
      return { step: 'none', message: `This plan is ${plan.status}. Only a person can reopen it.` }
    case 'drafting':
    case 'running':
      return { step: 'wait', message: READ_AGAIN }
    case 'draft-failed':
      return {
        step: 'advance',
        message: `The ${ARTIFACT_NAMES[next.kind]} could not be drafted. ${next.failure} To try again, ${advance}.`,
      }
    case 'lacking': {
      const lacks = next.lacks.map(({ message }) => message).join(' ')
      if (openQuestion(plan)) return { step: 'answer', message: `${lacks} Call answer_question for the open question.` }
      if (plan.phase === 'discover' && interviewStep(plan).step === 'summary') return person('finish the interview')
      return { step: 'edit', message: `${lacks} Mend that with edit_plan.` }
    }
    case 'blocked':
      return blockedAdvice(plan, policy, next.gate, next.block)
    case 'awaiting-approval':
      return person('approve or reject the override')
    case 'sign-off':
      return next.returned
        ? {
            step: 'edit',
            message: 'The sign-off waits for the changes in reviews. Once they are made, call ask_for_review.',
          }
        : person('sign the plan off')
    case 'checkpoint':
      return {
        step: 'advance',
        message: `The plan paused. ${next.reasons.join(' ')} Tell your user; to go on, ${advance}.`,
      }
    case 'not-run':
    case 'ready': {
      const asks = openQuestion(plan) ? ' Answering the open question with answer_question is optional.' : ''
      return {
        step: 'advance',
        message: `Read the plan, and correct it with edit_plan where it is wrong or vague.${asks} Then ${advance}, which runs the gates that are due.`,
      }
    }
    case 'tasks':
      return taskAdvice(plan)
  }
}

/** What an agent should do with this plan now. A reviewer's words come first, until the plan has changed. */
export function adviceOn(plan: Plan, policy: GatePolicy, url: string): Next {
  const next = stepOf(plan, policy, url)
  const asked = plan.status === 'open' && next.step !== 'wait' ? unansweredReviews(plan) : []
  if (asked.length === 0) return next
  const notes = asked.map(({ by, note }) => `${by.name} asked for changes: “${shortened(note, QUOTED_CHARACTERS)}”`)
  const message = `${notes.join(' ')} Make them with edit_plan; list_comments may say more. ${next.message}`
  // A review holds no work up, and a plan that waits for a person goes on waiting.
  return { step: next.step === 'advance' ? 'edit' : next.step, message }
}

export function adviceOnTask(plan: Plan, task: Task, onPlan: Next): Next {
  if (task.status !== 'in-progress' || holdOnWork(plan)) return onPlan
  const message = `Do what the brief says, with ${plan.key}-${task.label} in your commit messages. Call report_progress after each step, and with status “completed” once its test passes, or “blocked” and a reason.`
  const onClaim = `This claim lapses after ${LEASE_MINUTES} minutes with no call about the plan.`
  return { step: 'work', message: leaseOf(plan, task) ? `${message} ${onClaim}` : message }
}
