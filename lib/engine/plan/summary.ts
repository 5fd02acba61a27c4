import type { RiskLevel } from '@/lib/engine/artifacts/research'
import { assessRisk } from '@/lib/engine/assessment/risk'
import type { WorkState } from '@/lib/engine/board/columns'
import { workStateOf } from '@/lib/engine/board/work-state'
import { GATES, type GateId, type GatePolicy } from '@/lib/engine/gates/gate'
import { standingOf, type Standing } from '@/lib/engine/gates/standing'
import { type PullRequest } from '@/lib/engine/hosts/pull-request'
import { owedToHost, type OwedToHost } from '@/lib/engine/hosts/owed-to-host'
import { interviewLacks } from '@/lib/engine/interview/interview-step'
import { unansweredReviews } from '@/lib/engine/reviews/review-items'
import { backingOf } from '@/lib/engine/tasks/commits'
import { lacksTasks } from '@/lib/engine/tasks/preview-slicing'
import { liveTasks, type TaskStatus } from '@/lib/engine/tasks/task'
import { countOf, listOf } from '@/lib/text/wording'
import { assess, type Assessment } from './assess'
import { nextStep, type NextStep } from './next-step'
import type { Person } from './person'
import { ARTIFACT_NAMES, ARTIFACT_OF } from './phases'
import type { Plan } from './plan'

/** Raise it when summaries, search passages, merged work or footprints change, and the worker renews those of stored plans. */
export const SUMMARY_VERSION = 7

/** What the board shows of a plan. */
export interface PlanSummary {
  version: number
  workState: WorkState
  /** Those who have acted on it, then those who hold its tasks. */
  people: Person[]
  gates: (Standing & { gate: GateId })[]
  complexity: { level: Assessment['complexity']['level']; total: number } | null
  risk: RiskLevel | null
  /** `done` counts ticks, and `backed` the tasks that have a commit. */
  tasks: { done: number; backed: number; total: number } | null
  drifted: boolean
  targetBranch?: string
  /** Absent in a summary that has yet to be renewed, like the next. */
  pullRequests?: Pick<PullRequest, 'name' | 'state' | 'ci' | 'verdict'>[]
  owedToHost?: OwedToHost
  waitsFor: { text: string; urgent: boolean } | null
}

function tasksThatAre(plan: Plan, wanted: TaskStatus): number {
  return liveTasks(plan.tasks).filter(({ status }) => status === wanted).length
}

function readyText({ phase, gates }: Plan): string {
  if (phase === 'complete') return 'A check is due'
  const { status, last } = gates[phase]
  const refuted = status === 'checked' ? (last?.refutedClaims ?? 0) : 0
  return refuted > 0
    ? `${countOf(refuted, 'path')} to correct`
    : `${ARTIFACT_NAMES[ARTIFACT_OF[phase]]} ready to review`
}

function workText(plan: Plan, tasks: PlanSummary['tasks']): string | null {
  if (plan.slicing === 'unasked') return 'Ready for its tasks'
  if (lacksTasks(plan)) return 'A criterion has no task yet'
  const inReview = tasksThatAre(plan, 'for-review')
  if (inReview > 0) return `${countOf(inReview, 'task')} for review`
  return tasks && tasks.done === tasks.total ? 'Every task is done' : null
}

function signOffText({ reviewing: { signOffDue } }: Plan): string {
  const names = signOffDue?.awaited?.map(({ name }) => name)
  return names ? `Waiting for sign-off: ${listOf(names)}` : 'Waiting for sign-off'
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
      return 'Blocked by a check'
    case 'awaiting-approval':
      return 'Waiting for approval'
    case 'sign-off':
      return next.returned ? 'Changes were asked for' : signOffText(plan)
    case 'checkpoint':
      return 'Paused for a closer look'
    case 'not-run':
      return 'A check is due'
    case 'ready':
      return readyText(plan)
    case 'tasks':
      return workText(plan, tasks)
  }
}

/** What holds up a plan that no gate is holding. */
function holdUpOf(plan: Plan): string | null {
  if (unansweredReviews(plan).length > 0) return 'Changes were asked for'
  if (plan.reviewing.requests.length > 0) return 'Waiting for a review'
  const blocked = tasksThatAre(plan, 'blocked')
  return blocked > 0 ? `${countOf(blocked, 'task')} blocked` : null
}

function waitOf(plan: Plan, next: NextStep, tasks: PlanSummary['tasks']): PlanSummary['waitsFor'] {
  const urgent = ['draft-failed', 'blocked', 'awaiting-approval', 'sign-off'].includes(next.step)
  const holdUp = urgent || next.step === 'ended' ? null : holdUpOf(plan)
  if (holdUp) return { text: holdUp, urgent: true }
  const text = waitText(plan, next, tasks)
  return text === null ? null : { text, urgent }
}

export function summarize(plan: Plan, policy: GatePolicy): PlanSummary {
  const complexity = assess(plan)?.complexity
  const counted = plan.tasks.filter(({ retired, status }) => !retired && status !== 'skipped')
  const backing = backingOf(plan)
  const backed = counted.filter(({ id }) => backing.get(id)?.commits.length).length
  const tasks = counted.length > 0 ? { done: tasksThatAre(plan, 'completed'), backed, total: counted.length } : null
  const people = [...plan.people, ...counted.flatMap(({ assignee }) => assignee ?? [])]
  const next = nextStep(plan, policy)
  return {
    version: SUMMARY_VERSION,
    workState: workStateOf(plan, next),
    people: [...new Map(people.map((person) => [person.id, person])).values()],
    gates: GATES.map((gate) => ({ gate, ...standingOf(plan, gate, policy) })),
    complexity: complexity ? { level: complexity.level, total: complexity.total } : null,
    risk: plan.research ? assessRisk(plan.research, plan.design).level : null,
    tasks,
    pullRequests: (plan.pullRequests ?? []).map(({ name, state, ci, verdict }) => ({ name, state, ci, verdict })),
    owedToHost: owedToHost(plan),
    ...(plan.targetBranch && { targetBranch: plan.targetBranch }),
    drifted: plan.status === 'open' && plan.citations.some(({ drift }) => drift !== null),
    waitsFor: waitOf(plan, next, tasks),
  }
}
