import type { Task } from './task'

export interface TaskOrder {
  /** None waits for a later one. Tasks that are in such an order already keep it. */
  tasks: Task[]
  waitsFor: Map<string, string[]>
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
 * A task waits for its dependencies and for those of its parents, and a parent for its subtasks. Imported tasks come in
 * any order and may contradict themselves, so a wait that would close a cycle, or that names no task, is left out.
 */
export function orderTasks(given: Task[]): TaskOrder {
  const byId = new Map(given.map((task) => [task.id, task]))
  const wanted = new Map<string, string[]>()
  for (const task of given) {
    const ancestors = ancestorsOf(task, byId)
    const ids = new Set([task, ...ancestors].flatMap(({ dependsOn }) => dependsOn))
    for (const { id } of ancestors) ids.delete(id)
    wanted.set(task.id, [...ids])
  }
  for (const { id, parentId } of given) wanted.get(parentId ?? '')?.push(id)

  const order: TaskOrder = { tasks: [], waitsFor: new Map() }
  const met = new Set<string>()
  function place(id: string): void {
    const task = byId.get(id)
    if (!task || met.has(id)) return
    met.add(id)
    const ids = [...new Set(wanted.get(id))]
    for (const other of ids) place(other)
    order.waitsFor.set(
      id,
      ids.filter((other) => order.waitsFor.has(other)),
    )
    order.tasks.push(task)
  }
  for (const { id } of given) place(id)
  return order
}
