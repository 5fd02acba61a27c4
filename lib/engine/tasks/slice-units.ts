import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { RiskRow } from '@/lib/engine/artifacts/delivery'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import type { Plan } from '@/lib/engine/plan/plan'
import { letterAt } from '@/lib/text/wording'
import { assignTests, type SlicedUnit } from './assign-tests'
import { filesFor, unitFiles } from './criterion-files'
import { matchTasks } from './match-tasks'
import type { Priority, Task } from './task'
import { taskGoal, taskTitle } from './task-wording'
import { orderUnits } from './unit-order'
import { criteriaOf } from './unit-rows'

const BY_LABEL = new Intl.Collator('en', { numeric: true })

/** All that tasks follow from. */
export interface Sliceable {
  units: Unit[]
  testExamples: string[]
  risks: Pick<RiskRow, 'impact' | 'unitIds'>[]
  sharedTests?: boolean
}

export type SlicedPlan = Pick<Plan, 'design' | 'delivery' | 'sharedTests'>

export function sliceableOf({ design, delivery, sharedTests }: SlicedPlan): Sliceable {
  const risks = delivery?.risks.map(({ impact, unitIds }) => ({ impact, unitIds })) ?? []
  return { units: design?.units ?? [], testExamples: design?.testExamples ?? [], risks, sharedTests: !!sharedTests }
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

/**
 * Of the tasks that share a new file, the first creates it, and the others wait for that one and modify it. Within a
 * unit the first is the oldest, so a criterion that is added later never takes the file from a task under way.
 */
function settleNewFiles(sliced: Task[][]): void {
  const creators = new Map<string, Task>()
  for (const task of sliced.flatMap((tasks) => tasks.toSorted((a, b) => BY_LABEL.compare(a.label, b.label)))) {
    const { create, modify } = task.files
    const made = create.filter((path) => creators.has(path))
    for (const path of create)
      if (!creators.has(path) && readClaimedPath(path).kind === 'file') creators.set(path, task)
    if (made.length === 0) continue
    task.dependsOn = [...new Set(made.flatMap((path) => creators.get(path)?.id ?? []))]
    const stillNew = create.filter((path) => !made.includes(path))
    task.files = { ...task.files, create: stillNew, modify: [...new Set([...made, ...modify])] }
  }
}

/** The live tasks, then the earlier ones that are not among them. */
export function withRetired(live: Task[], earlier: Task[]): Task[] {
  const ids = new Set(live.map(({ id }) => id))
  const gone = earlier.filter(({ id }) => !ids.has(id))
  return [...live, ...gone.map((task) => ({ ...task, dependsOn: [], retired: true }))]
}

/** One task a criterion, in the order of their units' dependencies. Dropped tasks are not among them. */
export function sliceUnits(
  { units, testExamples, risks, sharedTests = false }: Sliceable,
  earlier: KeptTask[] = [],
  { addsTasks = true } = {},
): Task[] {
  const grave = risks.filter(({ impact }) => impact === 'HIGH' || impact === 'CRITICAL')
  const mitigating = new Set(grave.flatMap(({ unitIds }) => unitIds))
  const earlierTask = matchTasks(units, earlier)
  let ordinal = earlier.length
  let number = earlier.reduce((highest, { label }) => Math.max(highest, parseInt(label.slice(1), 10) || 0), 0)

  // Units that are in a cycle just now keep their tasks.
  const sliced = [...new Set([...orderUnits(units), ...units])].map((unit): SlicedUnit => {
    const criteria = criteriaOf(unit)
    const inherited = unitFiles(unit)
    const tasks = criteria.map((criterion, index): Task => {
      const kept = earlierTask(unit.id, criterion.id)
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
    return { unit, tasks }
  })
  // Tasks that are yet to be added take part, so that a test path which is meant for one is left for it.
  assignTests(sliced, testExamples, sharedTests)
  const known = new Set(earlier.map(({ id }) => id))
  const wanted = sliced.map(({ tasks }) => tasks.filter(({ id }) => addsTasks || known.has(id)))
  settleNewFiles(wanted)
  return wanted.flat()
}
