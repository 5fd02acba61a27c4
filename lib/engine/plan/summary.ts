import type { RiskLevel } from '@/lib/engine/artifacts/research'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { GATES, type GateId, type GatePolicy } from '@/lib/engine/gates/gate'
import { standingOf, type Standing } from '@/lib/engine/gates/standing'
import { interviewLacks } from '@/lib/engine/interview/interview-step'
import { assess, type Assessment } from './assess'
import { nextStep, type NextStep } from './next-step'
import { ARTIFACT_NAMES, ARTIFACT_OF, type Person, type Plan } from './plan'

/** Raise it when summaries, search passages or footprints change, and the worker renews those of stored plans. */
export const SUMMARY_VERSION = 2

/** What the board shows of a plan. */
export interface PlanSummary {
  version: number
  /** Those who have acted on it, then those who hold its tasks. */
  people: Person[]
  gates: (Standing & { gate: GateId })[]
  complexity: { level: Assessment['complexity']['level']; total: number } | null
  risk: RiskLevel | null
  tasks: { done: number; total: number } | null
  drifted: boolean
  waitsFor: { text: string; urgent: boolean } | null
}

function waitText(plan: Plan, next: NextStep, tasks: PlanSummary['tasks']): string | null {
  switch (next.step) {
    case 'ended':
      return null
    case 'drafting':
      return `Drafting the ${ARTIFACT_NAMES[next.kind]}`
    case 'draft-failed':
      return 'The draft failed'
    case 'lacking':
      if (interviewLacks(plan).length > 0) return 'The interview is under way'
      return `The ${ARTIFACT_NAMES[next.lacks[0]?.kind ?? 'scope']} is incomplete`
    case 'running':
      return 'Checking against the code'
    case 'blocked':
      return 'Blocked at a gate'
    case 'awaiting-approval':
      return 'Waiting for approval'
    case 'sign-off':
      return next.returned ? 'Changes were asked for' : 'Waiting for sign-off'
    case 'checkpoint':
      return 'Paused at a checkpoint'
    case 'not-run':
      return 'A check is due'
    case 'ready':
      return plan.phase === 'complete' ? 'A check is due' : `${ARTIFACT_NAMES[ARTIFACT_OF[plan.phase]]} ready to review`
    case 'tasks':
      if (plan.slicing === 'unasked') return 'Ready to slice into tasks'
      return tasks && tasks.done === tasks.total ? 'Every task is done' : null
  }
}

function waitOf(plan: Plan, next: NextStep, tasks: PlanSummary['tasks']): PlanSummary['waitsFor'] {
  const urgent = ['draft-failed', 'blocked', 'awaiting-approval', 'sign-off'].includes(next.step)
  if (!urgent && next.step !== 'ended' && plan.reviewing.requests.length > 0) {
    return { text: 'Waiting for a review', urgent: true }
  }
  const text = waitText(plan, next, tasks)
  return text === null ? null : { text, urgent }
}

export function summarize(plan: Plan, policy: GatePolicy): PlanSummary {
  const complexity = assess(plan)?.complexity
  const counted = plan.tasks.filter(({ retired, status }) => !retired && status !== 'skipped')
  const tasks =
    counted.length > 0
      ? { done: counted.filter(({ status }) => status === 'completed').length, total: counted.length }
      : null
  const people = [...plan.people, ...counted.flatMap(({ assignee }) => assignee ?? [])]
  return {
    version: SUMMARY_VERSION,
    people: [...new Map(people.map((person) => [person.id, person])).values()],
    gates: GATES.map((gate) => ({ gate, ...standingOf(plan, gate, policy) })),
    complexity: complexity ? { level: complexity.level, total: complexity.total } : null,
    risk: plan.research ? assessRisk(plan.research).level : null,
    tasks,
    drifted: plan.status === 'open' && plan.citations.some(({ drift }) => drift !== null),
    waitsFor: waitOf(plan, nextStep(plan, policy), tasks),
  }
}
