import type { Unit } from '@/lib/engine/artifacts/design'
import type { Plan } from '@/lib/engine/plan/plan'
import { sliceUnits } from './slice-units'
import { applySplits, proposeSplits, type ProposedSplit } from './split-criterion'
import { liveTasks, type Task } from './task'
import { withDrafts } from './task-drafts'
import { unitProblems, type UnitProblem } from './unit-problems'

export interface Slicing {
  /** While there are any, nothing can be sliced and the tasks stay as they are. */
  problems: UnitProblem[]
  /** Made on the way, because their criteria are oversized. */
  splits: ProposedSplit[]
  /** The units after those splits. */
  units: Unit[]
  /** The live tasks in order, then the retired ones. */
  tasks: Task[]
  added: Task[]
  changed: Task[]
  dropped: Task[]
}

function contentOf(task: Task): string {
  const { label, unitLabel, criterion, title, goal, files, test, dependsOn, priority } = task
  const paths = [files.create, files.modify, files.delete]
  return JSON.stringify([label, unitLabel, criterion, title, goal, paths, test, dependsOn, priority])
}

/** What slicing the plan now would give, and how that differs from the tasks that it has. */
export function previewSlicing(
  plan: Pick<Plan, 'design' | 'delivery' | 'tasks'> & Partial<Pick<Plan, 'taskDrafts'>>,
): Slicing {
  const given = plan.design?.units ?? []
  const unchanged = { splits: [], units: given, tasks: plan.tasks, added: [], changed: [], dropped: [] }
  if (plan.tasks.some(({ imported }) => imported)) return { ...unchanged, problems: [] }
  const splits = proposeSplits(given)
  const { units, tasks: earlier } = applySplits(given, plan.tasks, splits)
  const problems = unitProblems(units)
  if (problems.length > 0) return { ...unchanged, problems }

  const testExamples = plan.design?.testExamples ?? []
  const sliced = sliceUnits({ units, testExamples, risks: plan.delivery?.risks ?? [] }, earlier)
  const live = withDrafts(sliced, plan.taskDrafts ?? {})
  const liveIds = new Set(live.map(({ id }) => id))
  const gone = earlier.filter(({ id }) => !liveIds.has(id))
  const before = new Map(liveTasks(plan.tasks).map((task) => [task.id, contentOf(task)]))
  return {
    problems,
    splits,
    units,
    tasks: [...live, ...gone.map((task) => ({ ...task, dependsOn: [], retired: true }))],
    added: live.filter(({ id }) => !before.has(id)),
    changed: live.filter((task) => before.has(task.id) && before.get(task.id) !== contentOf(task)),
    dropped: liveTasks(gone),
  }
}

export function changesTasks({ added, changed, dropped }: Slicing): boolean {
  return added.length + changed.length + dropped.length > 0
}
