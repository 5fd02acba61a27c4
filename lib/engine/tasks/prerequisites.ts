import type { Unit } from '@/lib/engine/artifacts/design'
import { liveTasks, type Task } from './task'

/** The part of a plan from which its tasks' dependencies follow. */
export interface TaskSource {
  design: { units: Pick<Unit, 'id' | 'number' | 'dependsOn'>[] } | null
  tasks: Task[]
}

export interface Prerequisites {
  /** The live tasks, none before one that it waits for. Tasks that are in such an order already keep it. */
  tasks: Task[]
  /** For each task, the ids of those that must be finished first. Tasks that wait alike share one list. */
  waitsFor: Map<string, string[]>
}

/** Works an answer out once for each shared list, which keeps a walk over a wide plan linear. */
export function perList<Answer>(answer: (ids: string[]) => Answer): (ids: string[]) => Answer {
  const answers = new Map<string[], Answer>()
  return (ids) => {
    if (!answers.has(ids)) answers.set(ids, answer(ids))
    return answers.get(ids) as Answer
  }
}

/**
 * Gives the ids of the live tasks that a task depends on, in the plan's order: its own edges, and every task of the
 * units that its unit depends on. An imported plan's own edges may say more exactly how one unit depends on another.
 * Those then stand in for the whole unit, and count for as long as the units' dependency does.
 */
export function dependenciesIn({ design, tasks }: TaskSource): (task: Task) => string[] {
  const live = liveTasks(tasks)
  const units = new Map(design?.units.map(({ id, number, dependsOn }) => [id, { needs: new Set(dependsOn), number }]))
  const withTasks = new Set(live.map(({ unitId }) => unitId))
  // A unit that has no task yet passes on what it needs.
  for (const { needs } of units.values())
    for (const id of needs) if (!withTasks.has(id)) for (const next of units.get(id)?.needs ?? []) needs.add(next)
  const unitIdOf = new Map(tasks.map(({ id, unitId }) => [id, unitId]))
  const exact = new Set(
    tasks.flatMap(({ imported, unitId, dependsOn }) =>
      imported ? dependsOn.map((id) => `${unitId} ${unitIdOf.get(id)}`) : [],
    ),
  )
  function listFor(task: Task): string[] {
    const unit = units.get(task.unitId ?? '')
    const own = new Set(task.dependsOn)
    const isNeeded = (other: Task): boolean => {
      const theirs = other.unitId === task.unitId ? undefined : units.get(other.unitId ?? '')
      if (!unit || !theirs) return own.has(other.id)
      if (unit.needs.has(other.unitId ?? '')) return own.has(other.id) || !exact.has(`${task.unitId} ${other.unitId}`)
      // An imported unit was only ever given dependencies on earlier ones.
      return own.has(other.id) && (!task.imported || theirs.number > unit.number)
    }
    return live.filter(isNeeded).map(({ id }) => id)
  }
  const lists = new Map<string, string[]>()
  return (task) => {
    if (task.retired) return []
    const key = `${task.unitId} ${task.dependsOn.join()}`
    const list = lists.get(key) ?? listFor(task)
    lists.set(key, list)
    return list
  }
}

/** A task's parent, that one's parent, and so on. */
function ancestorsOf(task: Task, byId: Map<string, Task>): Task[] {
  const line = new Set([task])
  for (const { parentId } of line) {
    const parent = byId.get(parentId ?? '')
    if (parent) line.add(parent)
  }
  return [...line].slice(1)
}

/**
 * A task waits for its dependencies and for those of its parents, and a parent for its subtasks. Imported tasks may
 * contradict themselves, and units may be in a cycle while they are edited, so a wait that would close one is left out.
 */
export function prerequisitesOf(plan: TaskSource): Prerequisites {
  const live = liveTasks(plan.tasks)
  const byId = new Map(live.map((task) => [task.id, task]))
  const dependenciesOf = dependenciesIn(plan)
  const subtasks = new Map<string, string[]>()
  for (const { id, parentId } of live) if (parentId) subtasks.set(parentId, [...(subtasks.get(parentId) ?? []), id])
  function wantedBy(task: Task): string[] {
    if (task.parentId === null && !subtasks.has(task.id)) return dependenciesOf(task)
    const ancestors = ancestorsOf(task, byId)
    const ids = new Set([task, ...ancestors].flatMap(dependenciesOf))
    for (const { id } of ancestors) ids.delete(id)
    return [...new Set([...ids, ...(subtasks.get(task.id) ?? [])])]
  }

  const order: Prerequisites = { tasks: [], waitsFor: new Map() }
  const met = new Set<string>()
  const placeAll = perList((ids) => {
    for (const id of ids) place(id)
    return ids.filter((id) => order.waitsFor.has(id))
  })
  function place(id: string): void {
    const task = byId.get(id)
    if (!task || met.has(id)) return
    met.add(id)
    order.waitsFor.set(id, placeAll(wantedBy(task)))
    order.tasks.push(task)
  }
  for (const { id } of live) place(id)
  return order
}
