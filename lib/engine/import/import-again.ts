import type { Unit } from '@/lib/engine/artifacts/design'
import { makeDue, voidJustifications } from '@/lib/engine/gates/reopen'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import { contentOf } from '@/lib/engine/history/content'
import { replaceContent } from '@/lib/engine/history/restore'
import type { Plan } from '@/lib/engine/plan/plan'
import { record, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { voidSignOff } from '@/lib/engine/reviews/sign-off'
import { taskId } from '@/lib/engine/tasks/slice-units'
import type { Task } from '@/lib/engine/tasks/task'
import { countOf } from '@/lib/text/wording'
import { boardTasks } from './board-tasks'
import type { ImportedPlan } from './imported-plan'
import { artifactsOf, digestOf, importedTitle } from './start-imported-plan'

/** The worker has read and audited the file, so no request can carry this. */
export interface ImportedAgain {
  type: 'importedAgain'
  imported: ImportedPlan
}

/** Pairs each new item with an old one, by each key in turn. */
function pairs<Item>(old: Item[], fresh: Item[], keys: ((item: Item) => string | null)[]): Map<Item, Item> {
  const paired = new Map<Item, Item>()
  const free = new Set(old)
  for (const keyOf of keys) {
    const byKey = new Map<string | null, Item[]>()
    for (const item of free) byKey.set(keyOf(item), [...(byKey.get(keyOf(item)) ?? []), item])
    for (const item of fresh) {
      const key = paired.has(item) ? null : keyOf(item)
      const match = key === null ? undefined : byKey.get(key)?.shift()
      if (match && free.delete(match)) paired.set(item, match)
    }
  }
  return paired
}

function pathsKey({ files, test }: Task): string {
  return [...files.create, ...files.modify, ...files.delete, test].sort().join()
}

/** Steps are renumbered when one is put in, so a number alone never hands on the work that was done under it. */
const SAME_TASK: ((task: Task) => string | null)[] = [
  ({ label, title }) => `${label} ${title}`,
  ({ title }) => title,
  (task) => (pathsKey(task) === '' ? null : `${task.label} ${pathsKey(task)}`),
  ({ label, status, assignee }) => (status === 'not-started' && !assignee ? label : null),
]

/** The file's words, with what happened on the board. A person's file may bring ticks; an agent reports its own. */
function carriedOver(fresh: Task, old: Task, takesTicks: boolean): Task {
  const { id, criterionId, priority, priorityPinned, status, statusReason, arrivedDone, edited = [] } = old
  const isUntouched = status === 'not-started' && !old.assignee
  return {
    ...old,
    ...fresh,
    ...{ id, criterionId, priority, priorityPinned },
    ...(!(takesTicks && isUntouched) && { status, statusReason, arrivedDone }),
    ...Object.fromEntries(edited.map((field) => [field, old[field]])),
  }
}

/** The file's units and tasks under the ids that they had. Work that was accepted on the board is in no file, and stays. */
function merged(turn: Turn, fresh: { units: Unit[]; tasks: Task[] }): { units: Unit[]; tasks: Task[] } {
  const { design, tasks: before, proposedWork = [] } = turn.plan
  const accepted = new Set<string | null>(proposedWork.map(({ id }) => id))
  const ownUnits = design?.units.filter(({ id }) => accepted.has(id)) ?? []
  const oldUnits = pairs(design?.units.filter(({ id }) => !accepted.has(id)) ?? [], fresh.units, [
    ({ name }) => name,
    ({ id }) => id,
  ])
  let number = design?.nextUnitNumber ?? 1
  const places = new Map(
    fresh.units.map((unit) => [unit.id, oldUnits.get(unit) ?? { id: turn.newId(), number: number++ }]),
  )
  const unitId = (id: string): string => places.get(id)?.id ?? id

  const oldTasks = pairs(
    before.filter((task) => !accepted.has(task.unitId)),
    fresh.tasks,
    SAME_TASK,
  )
  let count = before.length
  const carried = new Map(
    fresh.tasks.map((task) => {
      const old = oldTasks.get(task)
      const made = old
        ? carriedOver(task, old, !turn.viaToken)
        : { ...task, id: taskId(++count), criterionId: turn.newId() }
      return [task.id, made]
    }),
  )
  const criterionIds = new Map(fresh.tasks.map(({ id, criterionId }) => [criterionId, carried.get(id)?.criterionId]))
  const units = fresh.units.map((unit) => ({
    ...unit,
    ...(oldUnits.has(unit) && { goal: oldUnits.get(unit)?.goal ?? '', scenarios: oldUnits.get(unit)?.scenarios ?? [] }),
    id: unitId(unit.id),
    number: places.get(unit.id)?.number ?? unit.number,
    dependsOn: unit.dependsOn.map(unitId),
    criteria: unit.criteria.map(({ id, text }) => ({ id: criterionIds.get(id) ?? id, text })),
  }))
  const tasks = [...carried.values()].map((task) => ({
    ...task,
    unitId: task.unitId && unitId(task.unitId),
    unitLabel: `U${places.get(task.unitId ?? '')?.number}`,
    parentId: carried.get(task.parentId ?? '')?.id ?? null,
    dependsOn: task.dependsOn.flatMap((id) => carried.get(id)?.id ?? []),
  }))

  const [ids, labels] = [new Set(tasks.map(({ id }) => id)), new Set(tasks.map(({ label }) => label.toLowerCase()))]
  const others = before
    .filter(({ id }) => !ids.has(id))
    .map((task) => {
      let { label } = task
      while (labels.has(label.toLowerCase())) label += '-old'
      labels.add(label.toLowerCase())
      return { ...task, label, retired: task.retired || !accepted.has(task.unitId) }
    })
  const unitIds = new Set([...units, ...ownUnits].map(({ id }) => id))
  return {
    units: [
      ...units,
      ...ownUnits.map((unit) => ({ ...unit, dependsOn: unit.dependsOn.filter((id) => unitIds.has(id)) })),
    ],
    tasks: [...tasks, ...others],
  }
}

function takeText(turn: Turn, imported: ImportedPlan, title: string, units: Unit[]): void {
  const now = contentOf(turn.plan)
  const { scope, design, delivery } = artifactsOf(imported, title, units)
  const { problem, intendedBehavior, successCriteria } = scope
  const nextUnitNumber = Math.max(now.design?.nextUnitNumber ?? 1, ...units.map(({ number }) => number + 1))
  replaceContent(turn.plan, {
    ...now,
    title,
    scope: { ...(now.scope ?? scope), problem, intendedBehavior, successCriteria },
    design: {
      ...(now.design ?? design),
      approach: design.approach,
      ...(imported.design !== undefined && { technicalDesign: design.technicalDesign }),
      units,
      nextUnitNumber,
    },
    delivery: { ...(now.delivery ?? delivery), overview: delivery.overview },
  })
}

function takeTicks(plan: Plan, fresh: Task[]): number {
  const ticked = [...pairs(plan.tasks, fresh, SAME_TASK)].filter(
    ([task, old]) => task.status !== old.status && old.status === 'not-started' && !old.assignee,
  )
  for (const [{ status, statusReason, arrivedDone }, old] of ticked)
    Object.assign(old, { status, statusReason, arrivedDone })
  return ticked.length
}

/**
 * Makes a new revision of an imported plan from its file, and sends it to the last gate again. A file that says what it
 * said before undoes no edit made on the board, and voids no sign-off.
 */
export function importedAgain(turn: Turn, { imported }: ImportedAgain): void {
  const { plan } = turn
  const origin =
    plan.origin ?? refuse('conflict', 'This plan was drafted on the board, so no file can replace it. Edit it instead.')
  const title = importedTitle(imported, origin.name)
  const fresh = boardTasks({ title, tasks: imported.tasks })
  const digest = digestOf(imported)
  if (digest === origin.digest) {
    const ticks = turn.viaToken ? 0 : takeTicks(plan, fresh.tasks)
    if (ticks > 0) record(turn, 'plan.imported-again', `took the status of ${countOf(ticks, 'task')} from its file`)
    if (lastGateSettled(plan) || plan.gates.deliver.status === 'running') return
  } else {
    const { units, tasks } = merged(turn, fresh)
    takeText(turn, imported, title, units)
    plan.tasks = tasks
    plan.origin = { ...origin, format: imported.format, digest }
    record(turn, 'plan.imported-again', `revised the plan from its file, with ${countOf(fresh.tasks.length, 'task')}`)
    // A task's own words are in no artifact, so what follows every edit would not see that they changed.
    voidSignOff(turn)
    voidJustifications(turn, 'the plan has changed', ({ gate }) => gate === 'deliver')
    if (plan.phase === 'complete') plan.phase = 'deliver'
  }
  makeDue(turn, 'deliver', 'pending')
  plan.advancing = true
}
