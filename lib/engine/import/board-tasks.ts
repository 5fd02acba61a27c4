import { newUnit, unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { shortened } from '@/lib/text/wording'
import { LIMITS } from '@/lib/engine/limits'
import { taskId } from '@/lib/engine/tasks/slice-units'
import { needsReason, type Task, type TaskFiles } from '@/lib/engine/tasks/task'
import { isInsideRepository } from '@/lib/engine/tasks/unit-rows'
import type { ImportedPlan, ImportedTask } from './imported-plan'
import { asCriterion, importedTaskTitle, withUnlistedInNotes } from './task-rows'

const LONGEST_LABEL = 60
const MOST_UNIT_FILES = 1_000

/** A label is the task's own id, as far as that is safe in a file's name and unique whatever the letter case. */
function labeller(): (id: string) => string {
  const taken = new Set<string>()
  return (id) => {
    const safe = (id.slice(0, LONGEST_LABEL).match(/[a-z\d]+(?:\.[a-z\d]+)*/gi) ?? ['task']).join('-')
    let label = safe
    for (let count = 2; taken.has(label.toLowerCase()); count++) label = `${safe}-${count}`
    taken.add(label.toLowerCase())
    return label
  }
}

/** Runs of tasks of one group. Neighbours are joined where there are more than a plan can have units. */
function groupsOf(tasks: ImportedTask[]): ImportedTask[][] {
  const runs: ImportedTask[][] = []
  for (const task of tasks) {
    const last = runs.at(-1)
    if (last?.[0]?.group === task.group) last.push(task)
    else runs.push([task])
  }
  const size = Math.ceil(runs.length / LIMITS.units)
  return runs.flatMap((_, at) => (at % size === 0 ? [runs.slice(at, at + size).flat()] : []))
}

/** Of the tasks that share a new file, the first creates it and the others wait, whatever their file says of them. */
function afterCreators(tasks: ImportedTask[]): ImportedTask[] {
  const bits = new Map(tasks.map(({ id }, at) => [id, 1n << BigInt(at)]))
  // For each task, itself and all that it waits for, as bits.
  const reached = new Map(bits)
  const reach = (id: string): bigint => reached.get(id) ?? 0n
  const creators = new Map<string, string>()
  return tasks.map((task) => {
    const dependencies = [...task.dependencies]
    let own = dependencies.reduce((all, id) => all | reach(id), reach(task.id))
    for (const { path, intent } of task.files.flatMap(({ claim }) => claim ?? [])) {
      const creator = creators.get(path)
      if (creator === undefined) {
        if (intent === 'create') creators.set(path, task.id)
        continue
      }
      const bit = bits.get(creator) ?? 0n
      // A creator that waits for a later task might then wait for itself.
      if ((own & bit) !== 0n || reach(creator) >= bit * 2n) continue
      dependencies.push(creator)
      own |= reach(creator)
    }
    reached.set(task.id, own)
    return { ...task, dependencies }
  })
}

/** `created` holds what earlier tasks create, and grows. */
function filesOf(task: ImportedTask, created: Set<string>): Pick<Task, 'files' | 'test'> {
  const files: TaskFiles = { create: [], modify: [], delete: [] }
  let test: string | null = null
  for (const file of task.files) {
    const { path, intent } = file.claim ?? file
    if (intent === 'unknown' || !isInsideRepository(path)) continue
    if (intent === 'test' && test === null) test = path
    else if (intent === 'modify' || intent === 'delete') files[intent].push(path)
    else files[created.has(path) ? 'modify' : 'create'].push(path)
    if (intent === 'create') created.add(path)
  }
  return { files, test }
}

function unitOf(group: ImportedTask[], number: number, title: string): Unit {
  const claims = group.flatMap(({ files }) => files.flatMap(({ claim }) => claim ?? []))
  const distinct = new Map(claims.map((claim) => [`${claim.intent} ${claim.path}`, claim]))
  return newUnit({
    id: `unit-${number}`,
    number,
    name: shortened(group[0]?.group || title, LIMITS.titleCharacters),
    files: [...distinct.values()].filter(({ path }) => isInsideRepository(path)).slice(0, MOST_UNIT_FILES),
  })
}

/** Where every task of a unit waits for every task of another, the units' one edge says it all. */
function withoutWholeUnits(units: Unit[], tasks: Task[]): Task[] {
  const unitIdOf = new Map(tasks.map(({ id, unitId }) => [id, unitId]))
  const sizes = new Map<string | null | undefined, number>(units.map(({ id, criteria }) => [id, criteria.length]))
  return units.flatMap((unit) => {
    const own = tasks.filter(({ unitId }) => unitId === unit.id)
    const edges = new Map<string | null | undefined, number>()
    for (const id of own.flatMap(({ dependsOn }) => dependsOn))
      edges.set(unitIdOf.get(id), (edges.get(unitIdOf.get(id)) ?? 0) + 1)
    const whole = new Set(unit.dependsOn.filter((id) => edges.get(id) === own.length * (sizes.get(id) ?? 0)))
    return own.map((task) => ({
      ...task,
      dependsOn: task.dependsOn.filter((id) => !whole.has(unitIdOf.get(id) ?? '')),
    }))
  })
}

/** An imported plan's tasks as the board keeps them, and the units through which its gate checks their paths. */
export function boardTasks(plan: Pick<ImportedPlan, 'title' | 'tasks'>): { units: Unit[]; tasks: Task[] } {
  const ids = new Map<string | null, string>(plan.tasks.map(({ id }, index) => [id, taskId(index + 1)]))
  const labelOf = labeller()
  const created = new Set<string>()
  const unitIds = new Map<string, string>()
  const units: Unit[] = []
  const tasks: Task[] = []
  for (const group of groupsOf(afterCreators(plan.tasks))) {
    const unit = unitOf(group, units.length + 1, plan.title || 'Tasks')
    // Only earlier units are known here, so the units form no cycle even if the tasks do.
    unit.dependsOn = [
      ...new Set(group.flatMap(({ dependencies }) => dependencies.flatMap((id) => unitIds.get(id) ?? []))),
    ]
    for (const task of group) {
      const id = taskId(tasks.length + 1)
      const { status, details } = task
      const title = importedTaskTitle(task.title)
      const criterionId = `criterion-${tasks.length + 1}`
      unit.criteria.push({
        id: criterionId,
        text: asCriterion(task.criterion ?? task.title),
      })
      unitIds.set(task.id, unit.id)
      tasks.push({
        id,
        label: labelOf(task.id),
        parentId: ids.get(task.parentId) ?? null,
        unitId: unit.id,
        unitLabel: unitLabel(unit),
        criterionId,
        criterion: task.criterion && shortened(task.criterion, LIMITS.textCharacters),
        title,
        goal: shortened(
          title === task.title.replace(/\s+/g, ' ').trim() ? details : `${task.title}\n\n${details}`.trim(),
          LIMITS.textCharacters,
        ),
        ...filesOf(task, created),
        dependsOn: task.dependencies.flatMap((other) => (other === task.id ? [] : (ids.get(other) ?? []))),
        priority: 'P1',
        priorityPinned: false,
        status,
        statusReason: needsReason(status) ? 'It was so in the imported plan.' : null,
        retired: false,
        imported: true,
        ...(status === 'completed' && { arrivedDone: true }),
      })
    }
    units.push(unit)
  }
  const listed = new Set(units.flatMap(({ files }) => files.map(({ path }) => path)))
  return { units, tasks: withoutWholeUnits(units, tasks).map((task) => withUnlistedInNotes(task, listed)) }
}
