import { useMemo } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import type { Plan } from '@/lib/engine/plan/plan'
import { backingOf, type Backing } from '@/lib/engine/tasks/commits'
import { roundsOf, type Round } from '@/lib/engine/tasks/rounds'
import { liveTasks, type Task } from '@/lib/engine/tasks/task'
import { citationsOf } from '@/lib/engine/tasks/task-brief'
import { graphOf, type TaskGraph } from '@/lib/engine/tasks/task-graph'

/** Past this, the graph and the finished rounds open folded. */
export const MOST_UNFOLDED_TASKS = 40

/** What the graph, the checklist and the drawer all show, worked out once. */
export interface TaskFacts {
  tasks: Task[]
  byId: Map<string, Task>
  graph: TaskGraph
  rounds: Round[]
  backing: Map<string, Backing>
  drifted: Set<string>
}

function factsOf(plan: Plan): TaskFacts {
  const graph = graphOf(plan)
  const driftedUnits = new Set(plan.citations.flatMap(({ unitId, drift }) => (drift ? unitId : [])))
  const isDrifted = (task: Task): boolean =>
    driftedUnits.has(task.unitId ?? '') && citationsOf(plan, task).some(({ drift }) => drift)
  return {
    tasks: liveTasks(plan.tasks),
    byId: new Map(plan.tasks.map((task) => [task.id, task])),
    graph,
    rounds: roundsOf(graph),
    backing: backingOf(plan),
    drifted: new Set(plan.tasks.filter(isDrifted).map(({ id }) => id)),
  }
}

export function useTaskFacts(): TaskFacts {
  const { plan } = usePlan()
  return useMemo(() => factsOf(plan), [plan])
}

/** "U3" of "U3a". The letter tells a unit's criteria apart in published files, and means nothing on screen. */
export function unitOfTask({ unitLabel }: Task): string | undefined {
  return unitLabel?.replace(/(?<=\d)[a-z]+$/, '')
}

/** A link to T02 still leads somewhere after T02 was split. */
export function taskLabelled(tasks: Task[], label: string | null): Task | undefined {
  const named = (wanted: string): Task | undefined =>
    tasks.find((task) => task.label.toLowerCase() === wanted.toLowerCase())
  return label === null ? undefined : (named(label) ?? named(`${label}a`))
}
