import { GATE_RULES } from '@/lib/engine/gates/gate'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import type { Person } from '@/lib/engine/plan/person'
import { PHASE_NAMES } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { listOf } from '@/lib/text/wording'
import { perList, prerequisitesOf, type Prerequisites } from './prerequisites'
import { isFinished, STATUS_NAMES, type Task, type TaskStatus } from './task'

/** Why no task of this plan may move now, or null. */
export function holdOnWork(plan: Plan): string | null {
  if (!lastGateSettled(plan)) {
    // An imported plan has its tasks before its first check.
    const state = plan.phase === 'complete' || plan.gates.deliver.was ? 'is due again' : 'has not been passed'
    return `The ${GATE_RULES.deliver.name} ${state}, so no task can move.`
  }
  if (plan.reviewing.signOffDue) return 'The plan waits for its sign-off, so no task can move.'
  // Leaving Deliver is what asks for the sign-off, so a gate that was run by hand is not enough.
  return plan.phase === 'complete'
    ? null
    : `The plan has yet to move on from ${PHASE_NAMES[plan.phase]}, so no task can move.`
}

export type OpenBefore = (task: Task) => Task[]

/**
 * The unfinished tasks that a task waits for, also behind one that was finished out of order. Answers are remembered,
 * so whoever changes statuses between questions must go through the tasks in their order.
 */
export function openPrerequisites({ tasks, waitsFor }: Prerequisites): OpenBefore {
  const byId = new Map(tasks.map((task) => [task.id, task]))
  const openAmong = perList((ids) => {
    const direct = ids.flatMap((id) => byId.get(id) ?? [])
    const behind = new Set(direct.filter(({ status }) => isFinished(status)).map(openBefore))
    return [...new Set([...[...behind].flat(), ...direct.filter(({ status }) => !isFinished(status))])]
  })
  const openBefore: OpenBefore = ({ id }) => openAmong(waitsFor.get(id) ?? [])
  return openBefore
}

export function openPrerequisitesIn(plan: Plan): OpenBefore {
  return openPrerequisites(prerequisitesOf(plan))
}

/** The token that holds a task, if an agent does. A token can only give a task to itself. */
export function claimantOf({ assignment }: Task): string | undefined {
  return assignment?.by.tokenId
}

export interface Move {
  status?: TaskStatus
  stepsDone?: number
  /** Null leaves the task to nobody. */
  holder?: Person | null
}

export interface Obstacle {
  /** Only `order` is a person's to overrule. */
  cause: 'hold' | 'holder' | 'order'
  message: string
}

/** A token works on its own claims, on what nobody has taken, and for its owner. It undoes only its own. */
function whyNotTheirs(task: Task, { status, holder }: Move, { id, tokenId }: Person): string | null {
  const { assignee, label } = task
  if (tokenId === undefined || claimantOf(task) === tokenId) return null
  if (assignee && (assignee.id !== id || claimantOf(task))) return `${label} belongs to ${assignee.name}.`
  const now = STATUS_NAMES[task.status].toLowerCase()
  if (isFinished(task.status) || (!assignee && task.status !== 'not-started' && task.status !== 'in-progress'))
    return `${label} is ${now}, and only a person can change that.`
  const undoes = holder === null || (status === 'not-started' && task.status !== status)
  return undoes ? `This token did not claim ${label}, so it cannot give it back.` : null
}

const PROGRESS: Partial<Record<TaskStatus, number>> = { 'in-progress': 1, 'for-review': 2, completed: 3 }

/** The tasks that this move would go ahead of, unless a person has chosen that already. */
export function overtaken(task: Task, { status }: Move, openBefore: OpenBefore): Task[] {
  const goesOn = status !== undefined && (PROGRESS[status] ?? 0) > (PROGRESS[task.status] ?? 0)
  return goesOn && !task.outOfOrder ? openBefore(task) : []
}

/** The one rule on whether a task may move, for the board, REST, MCP and git. `actor` is null for git. */
export function obstacleTo(
  plan: Plan,
  task: Task,
  move: Move,
  actor: Person | null,
  openBefore: OpenBefore = openPrerequisitesIn(plan),
): Obstacle | null {
  const hold = move.status !== undefined || move.stepsDone !== undefined ? holdOnWork(plan) : null
  if (hold) return { cause: 'hold', message: hold }
  const notTheirs = actor && whyNotTheirs(task, move, actor)
  if (notTheirs) return { cause: 'holder', message: notTheirs }
  const labels = overtaken(task, move, openBefore).map(({ label }) => label)
  if (labels.length === 0) return null
  const are = labels.length === 1 ? 'is' : 'are'
  return { cause: 'order', message: `${task.label} comes after ${listOf(labels)}, which ${are} not finished.` }
}
