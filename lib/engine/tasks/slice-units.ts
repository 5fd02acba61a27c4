import type { RiskRow } from '@/lib/engine/artifacts/delivery'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import { assignTests, type SlicedUnit } from './assign-tests'
import { filesFor, unitFiles } from './criterion-files'
import type { Priority, Task } from './task'
import { taskGoal, taskTitle } from './task-wording'
import { orderUnits } from './unit-order'
import { criteriaOf } from './unit-rows'
import { letterAt } from './words'

export interface Sliceable {
  /** Units with no problems: see `unitProblems`. */
  units: Unit[]
  testExamples: string[]
  risks: Pick<RiskRow, 'impact' | 'unitIds'>[]
}

/** What a task keeps when the plan is sliced again. */
export type KeptTask = Pick<
  Task,
  'id' | 'label' | 'unitId' | 'criterionId' | 'test' | 'priority' | 'priorityPinned' | 'status' | 'statusReason'
> &
  Partial<Task>

/** Counted, not random: the browser and the server must give a new task the same id. Tasks are never removed. */
export function taskId(ordinal: number): string {
  return `task-${ordinal}`
}

function priorityOf(unit: Unit, mitigating: Set<string>): Priority {
  if (unit.stage === 1) return 'P0'
  return unit.stage === 2 || mitigating.has(unit.id) ? 'P1' : 'P2'
}

/** Finds each criterion's earlier task: in its own unit, or else in the unit that it was moved from. */
function matcher(units: Unit[], earlier: KeptTask[]): (unit: Unit, criterion: Criterion) => KeptTask | undefined {
  const key = (unitId: string | null, criterionId: string | null): string => `${unitId ?? ''} ${criterionId ?? ''}`
  const standing = new Set(units.flatMap((unit) => criteriaOf(unit).map(({ id }) => key(unit.id, id))))
  const inPlace = new Map(earlier.map((task) => [key(task.unitId, task.criterionId), task]))
  const left = earlier.filter((task) => !standing.has(key(task.unitId, task.criterionId)))
  const moved = new Map(left.map((task) => [task.criterionId, task]))
  return (unit, { id }) => {
    const own = inPlace.get(key(unit.id, id))
    if (own) return own
    const task = moved.get(id)
    moved.delete(id)
    return task
  }
}

/** One task a criterion, in an order where none depends on a later one. Dropped tasks are not among them. */
export function sliceUnits({ units, testExamples, risks }: Sliceable, earlier: KeptTask[] = []): Task[] {
  const grave = risks.filter(({ impact }) => impact === 'HIGH' || impact === 'CRITICAL')
  const mitigating = new Set(grave.flatMap(({ unitIds }) => unitIds))
  const earlierTask = matcher(units, earlier)
  let ordinal = earlier.length
  let number = earlier.reduce((highest, { label }) => Math.max(highest, parseInt(label.slice(1), 10) || 0), 0)

  const sliced = new Map<string, SlicedUnit>()
  for (const unit of orderUnits(units)) {
    const criteria = criteriaOf(unit)
    const inherited = unitFiles(unit)
    const tasks = criteria.map((criterion, index): Task => {
      const kept = earlierTask(unit, criterion)
      const files = filesFor(criterion.text, inherited)
      const written = (name: 'title' | 'goal'): string | undefined =>
        kept?.edited?.includes(name) ? kept[name] : undefined
      return {
        ...kept,
        id: kept?.id ?? taskId(++ordinal),
        label: kept?.label ?? `T${String(++number).padStart(2, '0')}`,
        parentId: null,
        unitId: unit.id,
        unitLabel: unitLabel(unit) + (criteria.length > 1 ? letterAt(index) : ''),
        criterionId: criterion.id,
        criterion: criterion.text,
        title: written('title') ?? taskTitle(unit, criterion.text, files, criteria.length === 1),
        goal: written('goal') ?? taskGoal(unit, criterion.text),
        files,
        test: kept?.test ?? null,
        dependsOn: [],
        priority: kept?.priorityPinned ? kept.priority : priorityOf(unit, mitigating),
        priorityPinned: kept?.priorityPinned ?? false,
        status: kept?.status ?? 'not-started',
        statusReason: kept?.statusReason ?? null,
        retired: false,
      }
    })
    sliced.set(unit.id, { unit, tasks })
  }
  assignTests([...sliced.values()], testExamples)
  return [...sliced.values()].flatMap(({ tasks }) => tasks)
}
