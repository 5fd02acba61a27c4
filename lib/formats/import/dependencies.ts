import { finding, taskName, type AuditFinding, type ImportedTask } from '@/lib/engine/import/imported-plan'
import type { ReadTask } from './reading'

type Edges = Map<string, string[]>

const SHOWN_IN_CYCLE = 12

/** Tarjan's components: two ids get the same number when each waits for the other. */
function componentsOf(edges: Edges): Map<string, number> {
  const order = new Map<string, number>()
  const components = new Map<string, number>()
  const stack: string[] = []
  function visit(id: string): number {
    const own = order.size
    let lowest = own
    order.set(id, own)
    const height = stack.push(id) - 1
    for (const next of edges.get(id) ?? []) {
      if (edges.has(next) && !components.has(next)) lowest = Math.min(lowest, order.get(next) ?? visit(next))
    }
    if (lowest === own) for (const member of stack.splice(height)) components.set(member, own)
    return lowest
  }
  for (const id of edges.keys()) if (!order.has(id)) visit(id)
  return components
}

/** The shortest way from an id back to itself, or null. */
function cycleFrom(start: string, edges: Edges, components: Map<string, number>): string[] | null {
  const ways = new Map([[start, [start]]])
  for (const [id, way] of ways) {
    for (const next of edges.get(id) ?? []) {
      if (next === start) return [...way, start]
      if (!ways.has(next) && components.get(next) === components.get(start)) ways.set(next, [...way, next])
    }
  }
  return null
}

function cyclesOf(tasks: ReadTask[]): AuditFinding[] {
  const edges = new Map(tasks.map(({ id, dependencies }) => [id, dependencies]))
  const components = componentsOf(edges)
  const seen = new Set<number | undefined>()
  return tasks.flatMap(({ id, line }) => {
    const cycle = seen.has(components.get(id)) ? null : cycleFrom(id, edges, components)
    seen.add(components.get(id))
    if (!cycle) return []
    const shown = cycle.length > SHOWN_IN_CYCLE ? [...cycle.slice(0, SHOWN_IN_CYCLE), '…', id] : cycle
    const message =
      cycle.length === 2
        ? `${taskName({ id })} depends on itself. Remove that dependency.`
        : `The dependencies form a cycle: ${shown.join(' → ')}. Remove one of them.`
    return finding('error', 'cycle', line, message)
  })
}

/** A repeated id gets a suffix, which the subtasks and the order that follow it go by. */
function separateIds(tasks: ReadTask[]): AuditFinding[] {
  const taken = new Set(tasks.map(({ id }) => id))
  const latest = new Map<string, string>()
  return tasks.flatMap((task) => {
    const { id, line } = task
    task.parentId = latest.get(task.parentId ?? '') ?? task.parentId
    task.after = task.after.map((other) => latest.get(other) ?? other)
    if (latest.has(id)) for (let count = 2; taken.has(task.id); count++) task.id = `${id}-${count}`
    latest.set(id, task.id)
    taken.add(task.id)
    const message = `More than one task has the id ${id}. This one is read as ${task.id}.`
    return task.id === id ? [] : finding('warning', 'duplicate-id', line, message)
  })
}

/** Joins stated and implied dependencies. An order that is only implied never makes a cycle. */
export function settleDependencies(read: ReadTask[]): { tasks: ImportedTask[]; findings: AuditFinding[] } {
  for (const task of read) task.dependencies = [...new Set(task.dependencies)]
  const duplicates = separateIds(read)
  const ids = new Set(read.map(({ id }) => id))
  const unknown = read.flatMap(({ id, line, dependencies }) =>
    dependencies
      .filter((other) => !ids.has(other))
      .map((other) =>
        finding(
          'error',
          'unknown-dependency',
          line,
          `${taskName({ id })} depends on ${other}, which this plan does not have.`,
        ),
      ),
  )
  const components = componentsOf(new Map(read.map(({ id, dependencies, after }) => [id, [...dependencies, ...after]])))
  const tasks = read.map(({ after, ...task }) => {
    const implied = after.filter((other) => components.get(other) !== components.get(task.id))
    return { ...task, dependencies: [...new Set([...task.dependencies, ...implied])] }
  })
  return { tasks, findings: [...duplicates, ...unknown, ...cyclesOf(read)] }
}
