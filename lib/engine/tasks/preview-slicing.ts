import type { Unit } from '@/lib/engine/artifacts/design'
import { followImported } from '@/lib/engine/import/follow-imported'
import type { Plan } from '@/lib/engine/plan/plan'
import { filesFor, unitFiles } from './criterion-files'
import { sliceableOf, sliceUnits, withRetired, type Sliceable, type SlicedPlan } from './slice-units'
import { applySplits, proposeSplits, type ProposedSplit } from './split-criterion'
import { isImported, liveTasks, type Task } from './task'
import { withDrafts } from './task-drafts'
import { unitProblems, type UnitProblem } from './unit-problems'
import { criteriaOf } from './unit-rows'

export interface Slicing {
  /** While there are any, no task can be added. */
  problems: UnitProblem[]
  /** Made on the way, because their criteria are oversized. */
  splits: ProposedSplit[]
  /** The units after those splits. */
  units: Unit[]
  /** The live tasks in order, then the retired ones. */
  tasks: Task[]
  /** Those of them that the plan does not have yet. The others follow their units by themselves. */
  added: Task[]
}

/** Where a unit's tasks have exact edges to a unit that it needs, a new one must have its own, or it would wait for none. */
function neededByUnit(unit: Unit, tasks: Task[]): string[] {
  const edges = new Set(tasks.flatMap(({ unitId, dependsOn }) => (unitId === unit.id ? dependsOn : [])))
  const exact = new Set(tasks.flatMap(({ id, unitId }) => (edges.has(id) ? [unitId] : [])))
  return liveTasks(tasks).flatMap(({ id, unitId }) =>
    unitId !== null && exact.has(unitId) && unit.dependsOn.includes(unitId) ? id : [],
  )
}

/** A criterion that someone added to an imported plan gets a task like the others: with the files that it names. */
function addToImported(sliceable: Sliceable, tasks: Task[]): Task[] {
  const known = new Set(tasks.map(({ id }) => id))
  const added = sliceUnits(sliceable, tasks).flatMap((task): Task[] => {
    const unit = sliceable.units.find(({ id }) => id === task.unitId)
    if (known.has(task.id) || !unit) return []
    const all = unitFiles(unit)
    const files = filesFor(task.criterion ?? '', all) === all ? { create: [], modify: [], delete: [] } : task.files
    const dependsOn = [...new Set([...task.dependsOn, ...neededByUnit(unit, tasks)])]
    return [{ ...task, files, dependsOn, test: null, testBasis: undefined, imported: true }]
  })
  return added.length === 0 ? tasks : followImported(sliceable.units, [...tasks, ...added])
}

/** The tasks that the plan would have with one for every criterion. */
export function previewSlicing(plan: SlicedPlan & Pick<Plan, 'tasks'> & Partial<Pick<Plan, 'taskDrafts'>>): Slicing {
  const sliceable = sliceableOf(plan)
  const known = new Set(plan.tasks.map(({ id }) => id))
  const slicing = (tasks: Task[], rest?: Partial<Slicing>): Slicing => ({
    problems: [],
    splits: [],
    units: sliceable.units,
    tasks,
    added: tasks.filter(({ id }) => !known.has(id)),
    ...rest,
  })
  if (isImported(plan.tasks)) {
    const problems = unitProblems(sliceable.units).filter(({ code }) => code === 'too-many-tasks')
    return slicing(problems.length > 0 ? plan.tasks : addToImported(sliceable, plan.tasks), { problems })
  }
  const splits = proposeSplits(sliceable.units)
  const { units, tasks: earlier } = applySplits(sliceable.units, plan.tasks, splits)
  const problems = unitProblems(units)
  if (problems.length > 0) return slicing(plan.tasks, { problems })
  const live = withDrafts(sliceUnits({ ...sliceable, units }, earlier), plan.taskDrafts ?? {}, !!plan.sharedTests)
  return slicing(withRetired(live, earlier), { splits, units })
}

/** Live tasks follow criteria one to one, so counting tells whether a criterion still waits for its task. */
export function lacksTasks({ design, slicing, tasks }: Pick<Plan, 'design' | 'slicing' | 'tasks'>): boolean {
  return slicing === 'created' && (design?.units ?? []).flatMap(criteriaOf).length > liveTasks(tasks).length
}
