import { isBlank } from '@/lib/engine/limits'
import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import { personActing, record, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { listOf } from '@/lib/text/wording'
import { needsReason, STATUS_NAMES, STEP_NAMES, stepsDoneOf, type Task, type TaskStatus } from './task'
import { claimantOf, obstacleTo, openPrerequisitesIn, overtaken, type Move, type OpenBefore } from './work-rule'

/** The `field` of a refusal that a person can overrule by sending the command again with this set. */
export const OUT_OF_ORDER = 'outOfOrder'

type Writable = { -readonly [Field in keyof Task]: Task[Field] }

export interface Marking extends Move {
  reason?: string
  /** A person knows that earlier tasks are open, and goes ahead. */
  outOfOrder?: boolean
  claimId?: string
}

export function liveTask(plan: Plan, id: string): Task {
  const task = plan.tasks.find((each) => each.id === id) ?? refuse('not_found', 'This plan has no such task.')
  if (task.retired) refuse('conflict', `${task.label} was retired when its criterion was dropped, so it cannot change.`)
  return task
}

function give(turn: Turn, task: Writable, { id, name }: Person, assignmentId = turn.newId()): void {
  const by = personActing(turn)
  const details = { taskId: task.id, label: task.label, from: task.assignee?.id ?? null, to: id }
  if (by.tokenId !== undefined && by.id !== id) refuse('forbidden', 'A token cannot give a task to someone else.')
  const lentBy = by.tokenId === undefined ? undefined : claimantOf(task) ? task.assignment?.lentBy : task.assignee
  task.assignee = { id, name }
  task.assignment = { id: assignmentId, by, ...(lentBy && { lentBy }) }
  record(turn, 'task.assigned', by.id === id ? `took ${task.label}` : `assigned ${task.label} to ${name}`, details)
}

/** What an agent took over from its owner goes back to them, unless a person says otherwise. */
function release(turn: Turn, task: Writable, toNobody: boolean): void {
  const lentBy = task.assignment?.lentBy
  const details = { taskId: task.id, label: task.label, from: task.assignee?.id }
  if (lentBy && !toNobody && turn.approverIds.includes(lentBy.id)) {
    task.assignee = lentBy
    task.assignment = { id: turn.newId(), by: lentBy }
    record(turn, 'task.assigned', `gave ${task.label} back to ${lentBy.name}`, { ...details, to: lentBy.id })
    return
  }
  delete task.assignee
  delete task.assignment
  record(turn, 'task.unassigned', `left ${task.label} unassigned`, details)
}

function setStatus(turn: Turn, task: Writable, status: TaskStatus, statusReason: string | null, ahead: Task[]): void {
  const details = { taskId: task.id, label: task.label, from: task.status, to: status, reason: statusReason }
  // A task that is taken up again has a step left to tick.
  if (status === 'not-started') delete task.stepsDone
  else if (status === 'in-progress') task.stepsDone = Math.min(stepsDoneOf(task), STEP_NAMES.length - 1)
  else if (task.status === 'completed') task.stepsDone = STEP_NAMES.length
  if (status === 'not-started') delete task.outOfOrder
  Object.assign(task, { status, statusReason })
  record(turn, 'task.status-set', `marked ${task.label} as ${STATUS_NAMES[status].toLowerCase()}`, details)
  if (ahead.length === 0) return
  const before = ahead.map(({ label }) => label)
  task.outOfOrder = { by: personActing(turn), at: turn.now }
  const summary = `chose to do ${task.label} out of order, before ${listOf(before)}`
  record(turn, 'task.out-of-order', summary, { taskId: task.id, label: task.label, before })
}

/** Whoever sets to work on a task that is nobody's has taken it. */
function takerOf({ actor }: Turn, task: Task, { status, stepsDone }: Move): Person | undefined {
  if (!actor || task.assignee || status === 'not-started') return undefined
  const isAtWork = status === 'in-progress' || status === 'for-review' || (stepsDone ?? 0) > stepsDoneOf(task)
  return isAtWork || actor.tokenId !== undefined ? actor : undefined
}

/** Every change of a task's status, steps or holder is made here, if `obstacleTo` lets it. */
export function markTask(
  turn: Turn,
  task: Writable,
  { reason = '', outOfOrder = false, claimId, ...asked }: Marking,
  openBefore: OpenBefore = openPrerequisitesIn(turn.plan),
): void {
  const { plan, actor } = turn
  const wantsReason = asked.status !== undefined && needsReason(asked.status)
  if (wantsReason && isBlank(reason))
    refuse('invalid', `Say why ${task.label} is ${asked.status}.`, { field: 'reason' })
  const statusReason = wantsReason ? reason.trim() : null
  const keepsHolder = claimId === undefined && (asked.holder?.id ?? null) === (task.assignee?.id ?? null)
  const move: Move = {
    status: asked.status === task.status && statusReason === task.statusReason ? undefined : asked.status,
    stepsDone: asked.stepsDone,
    holder: keepsHolder && !(asked.holder && claimantOf(task)) ? undefined : asked.holder,
  }
  if (Object.values(move).every((change) => change === undefined)) return

  const isPerson = actor !== null && actor.tokenId === undefined
  const obstacle = obstacleTo(plan, task, move, actor, openBefore)
  const mayOverrule = obstacle?.cause === 'order' && isPerson
  if (obstacle && !(mayOverrule && outOfOrder))
    refuse('conflict', obstacle.message, mayOverrule ? { field: OUT_OF_ORDER } : {})

  const ahead = overtaken(task, move, openBefore)
  const holder = move.holder === undefined ? takerOf(turn, task, move) : move.holder
  if (holder) give(turn, task, holder, claimId)
  if (move.status) setStatus(turn, task, move.status, statusReason, ahead)
  if (move.stepsDone !== undefined) task.stepsDone = move.stepsDone
  if (holder === null || (move.status === 'not-started' && claimantOf(task)))
    release(turn, task, holder === null && isPerson)
  if (task.assignment && claimantOf(task)) task.assignment.renewedAt = turn.now
}
