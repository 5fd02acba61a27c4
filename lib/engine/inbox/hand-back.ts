import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import { record, type Turn } from '@/lib/engine/plan/turn'
import { LEASE_MINUTES, leaseOf } from '@/lib/engine/tasks/leases'
import { markTask } from '@/lib/engine/tasks/mark-task'
import { isFinished, liveTasks, type HandedBack, type Task } from '@/lib/engine/tasks/task'
import { holdOnWork, openPrerequisitesIn } from '@/lib/engine/tasks/work-rule'
import { listOf } from '@/lib/text/wording'
import { peopleOnPlan, type InboxSource } from './inbox-item'

const MOST_KEPT = 50
const HAS_LEFT = 'can no longer work in this workspace'

function tell(turn: Turn, type: string, summary: string, toId: string, taskIds: string[] = []): void {
  const { plan } = turn
  plan.handedBack = [...(plan.handedBack ?? []), { id: turn.newId(), summary, toId, taskIds }].slice(-MOST_KEPT)
  record(turn, type, summary, { taskIds })
}

function freeTasks(turn: Turn, hasLeft: (person: Person) => boolean): void {
  const { plan, now } = turn
  if (holdOnWork(plan)) return
  const byHolder = new Map<string, { holder: Person; tasks: Task[] }>()
  for (const task of liveTasks(plan.tasks)) {
    const { assignee: holder, status } = task
    const lease = leaseOf(plan, task)
    if (!holder || isFinished(status) || !(hasLeft(holder) || (lease && lease.endsAt <= now))) continue
    const key = `${holder.id} ${holder.name}`
    byHolder.set(key, { holder, tasks: [...(byHolder.get(key)?.tasks ?? []), task] })
  }
  const openBefore = openPrerequisitesIn(plan)
  for (const { holder, tasks } of byHolder.values()) {
    for (const task of tasks)
      markTask(
        turn,
        task,
        { holder: null, status: task.status === 'in-progress' ? 'not-started' : undefined },
        openBefore,
      )
    const [type, why] = hasLeft(holder)
      ? ['task.holder-left', HAS_LEFT]
      : ['task.claim-lapsed', `was silent for ${LEASE_MINUTES} minutes`]
    const summary = `freed ${listOf(tasks.map(({ label }) => label))}, because ${holder.name} ${why}`
    tell(
      turn,
      type,
      summary,
      holder.id,
      tasks.map(({ id }) => id),
    )
  }
}

function freeReviews(turn: Turn, hasLeft: (person: Pick<Person, 'id'>) => boolean): void {
  const { reviewing, people } = turn.plan
  for (const { reviewer, by } of reviewing.requests.filter((request) => hasLeft(request.reviewer)))
    tell(turn, 'review.lapsed', `withdrew the request for a review, because ${reviewer.name} ${HAS_LEFT}`, by.id)
  reviewing.requests = reviewing.requests.filter(({ reviewer }) => !hasLeft(reviewer))
  for (const review of reviewing.reviews.filter(({ verdict, lapsed }) => verdict === 'changes' && !lapsed)) {
    const { by, askedById } = review
    if (hasLeft(by)) {
      review.lapsed = true
      record(turn, 'review.lapsed', `stopped waiting for the changes that ${by.name} asked for, who ${HAS_LEFT}`)
    } else if (hasLeft({ id: askedById })) {
      review.askedById = ([...people, ...turn.approvers].find((each) => each.id !== by.id && !hasLeft(each)) ?? by).id
    }
  }
}

function freeQuestions(turn: Turn, hasLeft: (person: Person) => boolean): void {
  for (const deferred of turn.plan.interview?.deferred ?? []) {
    const { handed, question } = deferred
    if (!handed || !hasLeft(handed.to)) continue
    Object.assign(deferred, { state: 'skipped', handed: null })
    const summary = `took back the question “${question}”, because ${handed.to.name} ${HAS_LEFT}`
    tell(turn, 'interview.taken-back', summary, handed.by.id)
  }
}

/** Only those on the plan are told: someone with many plans must not fill every inbox. The board shows the rest. */
function freeOwnership(turn: Turn, leaver: Person): void {
  const { plan } = turn
  plan.ownerId = null
  delete plan.ownerGiven
  const [type, summary] = ['plan.owner-left', `left the plan without an owner, because ${leaver.name} ${HAS_LEFT}`]
  if (Array.isArray(peopleOnPlan(plan, turn))) tell(turn, type, summary, leaver.id)
  else record(turn, type, summary)
}

export interface AbsencesChecked {
  type: 'absencesChecked'
  /** Someone who has just lost the right to work. */
  leaver?: Person | null
}

/** Takes back whatever waits on an agent that has fallen silent, or on someone who was removed or made a viewer. */
export function absencesChecked(turn: Turn, { leaver }: AbsencesChecked): void {
  if (turn.plan.status !== 'open') return
  const hasLeft = ({ id }: Pick<Person, 'id'>): boolean => !turn.approverIds.includes(id)
  if (leaver?.id === turn.plan.ownerId && hasLeft(leaver)) freeOwnership(turn, leaver)
  freeTasks(turn, hasLeft)
  freeReviews(turn, hasLeft)
  freeQuestions(turn, hasLeft)
}

export function tasksHandedBack({ tasks }: Plan, { taskIds }: HandedBack): Task[] {
  const ids = new Set(taskIds)
  return liveTasks(tasks).filter(({ id, status }) => ids.has(id) && !isFinished(status))
}

export const handedBackItems: InboxSource = (plan, rules) =>
  (plan.handedBack ?? [])
    .filter((news) => news.taskIds.length === 0 || tasksHandedBack(plan, news).length > 0)
    .map(({ id, summary, toId }) => {
      const others = peopleOnPlan(plan, rules)
      // Only a named person can put an item away.
      const on = rules.approverIds.includes(toId) ? [toId] : Array.isArray(others) ? others : rules.approverIds
      return { kind: 'handed-back', id, on, by: null, summary }
    })
