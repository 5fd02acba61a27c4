import { roundName } from '@/lib/engine/tasks/rounds'
import type { Task } from '@/lib/engine/tasks/task'
import type { GroupEdge, TaskGraph, TaskGroup } from '@/lib/engine/tasks/task-graph'

/** The part of a graph that is drawn. A group's `round` is its column here. */
export interface Picture extends Pick<TaskGraph, 'groups' | 'edges'> {
  /** Each unit is one small card that counts its tasks. */
  isFolded: boolean
  columns: string[]
}

export function wholePicture({ groups, edges }: TaskGraph, isFolded: boolean): Picture {
  const rounds = Math.max(-1, ...groups.map(({ round }) => round)) + 1
  return { groups, edges, isFolded, columns: Array.from({ length: rounds }, (_, round) => roundName(round + 1)) }
}

/** A task between what it waits for and what waits for it, however many rounds away those are. */
export function neighboursPicture({ groups, edges, waitsFor }: TaskGraph, task: Task): Picture {
  const holding = (holds: (id: string) => boolean): TaskGroup[] =>
    groups.filter(({ tasks }) => tasks.some(({ id }) => holds(id)))
  const needed = new Set(waitsFor.get(task.id))
  const [before, after] = [
    holding((id) => needed.has(id)),
    holding((id) => waitsFor.get(id)?.includes(task.id) ?? false),
  ]
  const own = holding((id) => id === task.id).map((group) => ({
    ...group,
    tasks: [task, ...group.tasks.filter(({ id }) => id !== task.id)],
  }))
  const columns = [
    { name: 'Waits for', groups: before },
    { name: 'In focus', groups: own },
    { name: 'Needed by', groups: after },
  ].filter((column) => column.groups.length > 0)
  const edge = (from: string, to: string): GroupEdge =>
    edges.find((each) => each.from === from && each.to === to) ?? { from, to, critical: false }
  return {
    groups: columns.flatMap((column, round) => column.groups.map((group) => ({ ...group, round }))),
    edges: own.flatMap(({ id }) => [
      ...before.map((group) => edge(group.id, id)),
      ...after.map((group) => edge(id, group.id)),
    ]),
    isFolded: false,
    columns: columns.map(({ name }) => name),
  }
}
