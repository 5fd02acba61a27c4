import type { Plan } from '@/lib/engine/plan/plan'
import { perList, prerequisitesOf, type TaskSource } from './prerequisites'
import { isFinished, type Task } from './task'
import { holdOnWork, openPrerequisites, type OpenBefore } from './work-rule'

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
  /** For each task, the ids of those that must be finished first. Read many with `perList`. */
  waitsFor: Map<string, string[]>
  openBefore: OpenBefore
}

type Waits = (task: Task) => string[]

/** The heaviest chain that ends in each task. */
function chainsUpTo(order: Task[], before: Waits, weight: (task: Task) => number): Map<string, number> {
  const lengths = new Map<string, number>()
  const heaviest = perList((ids) => Math.max(0, ...ids.map((id) => lengths.get(id) ?? 0)))
  for (const task of order) lengths.set(task.id, weight(task) + heaviest(before(task)))
  return lengths
}

/** The heaviest chain that starts in each task. `listsOf` gives the lists of prerequisites in which a task stands. */
function chainsOnFrom(
  order: Task[],
  before: Waits,
  listsOf: (task: Task) => string[][],
  weight: (task: Task) => number,
): Map<string, number> {
  const lengths = new Map<string, number>()
  const heaviest = new Map<string[], number>()
  for (const task of order.toReversed()) {
    const length = weight(task) + Math.max(0, ...listsOf(task).map((ids) => heaviest.get(ids) ?? 0))
    lengths.set(task.id, length)
    heaviest.set(before(task), Math.max(length, heaviest.get(before(task)) ?? 0))
  }
  return lengths
}

function essentialEdges(groups: TaskGroup[], before: Waits): [TaskGroup, TaskGroup][] {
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

export function taskGraph(plan: TaskSource): TaskGraph {
  const { tasks, waitsFor } = prerequisitesOf(plan)
  const before: Waits = (task) => waitsFor.get(task.id) ?? []
  const lists = new Map<string, string[][]>(tasks.map(({ id }) => [id, []]))
  for (const ids of new Set(waitsFor.values())) for (const id of ids) lists.get(id)?.push(ids)
  const listsOf = (task: Task): string[][] => lists.get(task.id) ?? []
  const remaining = (task: Task): number => (isFinished(task.status) ? 0 : 1)

  const depths = chainsUpTo(tasks, before, () => 1)
  const upTo = chainsUpTo(tasks, before, remaining)
  const onFrom = chainsOnFrom(tasks, before, listsOf, remaining)
  const through = (first: Task, last: Task): number => (upTo.get(first.id) ?? 0) + (onFrom.get(last.id) ?? 0)
  const longest = Math.max(2, ...upTo.values())
  const critical = new Set(
    tasks.filter((task) => remaining(task) === 1 && through(task, task) - 1 === longest).map(({ id }) => id),
  )

  const numbers = new Map<string, number>()
  const numberOf = perList((ids) => {
    const content = ids.join()
    return numbers.set(content, numbers.get(content) ?? numbers.size).get(content)
  })
  const grouped = new Map<string, TaskGroup>()
  for (const task of tasks) {
    const key = `${task.unitId ?? task.id} ${numberOf(before(task))} ${listsOf(task).map(numberOf).join()}`
    const group = grouped.get(key) ?? { id: task.id, round: (depths.get(task.id) ?? 1) - 1, tasks: [] }
    group.tasks.push(task)
    grouped.set(key, group)
  }
  const groups = [...grouped.values()]
  const edges = essentialEdges(groups, before).map(([from, to]): GroupEdge => {
    const [first, last] = [from, to].map((group) => group.tasks.find(({ id }) => critical.has(id)))
    return { from: from.id, to: to.id, critical: !!first && !!last && through(first, last) === longest }
  })

  const openBefore = openPrerequisites({ tasks, waitsFor })
  const ready = tasks.filter((task) => task.status === 'not-started' && openBefore(task).length === 0)
  return { groups, edges, ready: new Set(ready.map(({ id }) => id)), critical, waitsFor, openBefore }
}

/** While the last gate or a sign-off is due, nothing is ready. */
export function graphOf(plan: Plan): TaskGraph {
  const graph = taskGraph(plan)
  return holdOnWork(plan) ? { ...graph, ready: new Set() } : graph
}
