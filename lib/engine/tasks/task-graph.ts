import { lastGateSettled } from '@/lib/engine/gates/standing'
import type { Plan } from '@/lib/engine/plan/plan'
import { isFinished, liveTasks, type Task } from './task'
import { orderTasks } from './task-order'

/** Tasks of one unit that wait for the same tasks and are waited for by the same, and so can be drawn as one. */
export interface TaskGroup {
  id: string
  /** From 0: the length of the longest chain of tasks before these. */
  round: number
  tasks: Task[]
}

export interface GroupEdge {
  from: string
  to: string
  critical: boolean
}

export interface TaskGraph {
  groups: TaskGroup[]
  /** Without any edge that a longer way already implies. */
  edges: GroupEdge[]
  /** Ids of the tasks that can be started now. */
  ready: Set<string>
  /** Ids of the tasks on a longest chain of unfinished work. Empty when nothing waits for anything. */
  critical: Set<string>
  /** For each task, the ids of those that must be finished first. */
  waitsFor: Map<string, string[]>
}

/** The heaviest chain that ends in each task, following `links`, which point at tasks earlier in `order`. */
function chains(order: Task[], links: (task: Task) => string[], weight: (task: Task) => number): Map<string, number> {
  const lengths = new Map<string, number>()
  for (const task of order) {
    lengths.set(task.id, weight(task) + Math.max(0, ...links(task).map((id) => lengths.get(id) ?? 0)))
  }
  return lengths
}

function essentialEdges(groups: TaskGroup[], before: (task: Task) => string[]): [TaskGroup, TaskGroup][] {
  const groupOf = new Map(groups.flatMap((group) => group.tasks.map(({ id }) => [id, group] as const)))
  const ancestors = new Map<TaskGroup, Set<TaskGroup>>()
  return groups.flatMap((group) => {
    const direct = new Set(
      group.tasks
        .slice(0, 1)
        .flatMap(before)
        .flatMap((id) => groupOf.get(id) ?? []),
    )
    const implied = new Set<TaskGroup>()
    // Latest first: a dependency that a later one implies has nothing to add.
    const essential = [...direct]
      .sort((a, b) => b.round - a.round)
      .filter((dependency) => {
        if (implied.has(dependency)) return false
        for (const ancestor of ancestors.get(dependency) ?? []) implied.add(ancestor)
        return true
      })
    ancestors.set(group, new Set([...implied, ...direct]))
    return essential.map((dependency): [TaskGroup, TaskGroup] => [dependency, group])
  })
}

/** `live` are the tasks that are not retired. */
export function taskGraph(live: Task[]): TaskGraph {
  const { tasks, waitsFor } = orderTasks(live)
  const before = (task: Task): string[] => waitsFor.get(task.id) ?? []
  const dependents = new Map<string, string[]>(tasks.map(({ id }) => [id, []]))
  for (const task of tasks) for (const id of before(task)) dependents.get(id)?.push(task.id)
  const after = (task: Task): string[] => dependents.get(task.id) ?? []
  const remaining = (task: Task): number => (isFinished(task.status) ? 0 : 1)

  const depths = chains(tasks, before, () => 1)
  const upTo = chains(tasks, before, remaining)
  const onFrom = chains(tasks.toReversed(), after, remaining)
  const through = (first: Task, last: Task): number => (upTo.get(first.id) ?? 0) + (onFrom.get(last.id) ?? 0)
  const longest = Math.max(2, ...upTo.values())
  const critical = new Set(
    tasks.filter((task) => remaining(task) === 1 && through(task, task) - 1 === longest).map(({ id }) => id),
  )

  const grouped = new Map<string, TaskGroup>()
  for (const task of tasks) {
    const key = `${task.unitId ?? task.id} ${before(task).join()} ${after(task).join()}`
    const group = grouped.get(key) ?? { id: task.id, round: (depths.get(task.id) ?? 1) - 1, tasks: [] }
    group.tasks.push(task)
    grouped.set(key, group)
  }
  const groups = [...grouped.values()]
  const edges = essentialEdges(groups, before).map(([from, to]): GroupEdge => {
    const [first, last] = [from, to].map((group) => group.tasks.find(({ id }) => critical.has(id)))
    return { from: from.id, to: to.id, critical: !!first && !!last && through(first, last) === longest }
  })

  const unfinished = new Set(tasks.filter(remaining).map(({ id }) => id))
  const ready = tasks.filter((task) => task.status === 'not-started' && !before(task).some((id) => unfinished.has(id)))
  return { groups, edges, ready: new Set(ready.map(({ id }) => id)), critical, waitsFor }
}

/** While the last gate is due, nothing is ready. */
export function graphOf(plan: Plan): TaskGraph {
  const graph = taskGraph(liveTasks(plan.tasks))
  return lastGateSettled(plan) ? graph : { ...graph, ready: new Set() }
}
