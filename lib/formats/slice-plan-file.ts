import type { Unit } from '@/lib/engine/artifacts/design'
import { refuse, Refused } from '@/lib/engine/refusal'
import { sliceUnits, taskId, type KeptTask } from '@/lib/engine/tasks/slice-units'
import { slicingWarnings } from '@/lib/engine/tasks/slicing-warnings'
import type { Task } from '@/lib/engine/tasks/task'
import { oversizedCriteria, unitProblems } from '@/lib/engine/tasks/unit-problems'
import { isInsideRepository } from '@/lib/engine/tasks/unit-rows'
import { letterAt } from '@/lib/text/wording'
import { taskManifest, type Manifest } from './manifest'
import type { TaskRecord } from './plan-document'
import { readPlan } from './read-plan'

/** Ties the file's own list of tasks to its criteria: by wording, and what was reworded since by its place. */
function keptTasks(units: Unit[], listed: TaskRecord[]): KeptTask[] {
  const records = [...new Map(listed.map((record) => [record.label, record])).values()]
  const criteria = units.flatMap((unit) =>
    unit.criteria.map(({ id, text }, index) => ({ unitId: unit.id, id, text, place: unit.id + letterAt(index) })),
  )
  const matches = new Map<TaskRecord, (typeof criteria)[number]>()
  const matched = new Set<string>()
  const match = (keyOf: (place: string, text: string) => string): void => {
    const free = new Map<string, typeof criteria>()
    for (const criterion of criteria.filter(({ id }) => !matched.has(id)).reverse()) {
      const key = keyOf(criterion.place, criterion.text)
      const alike = free.get(key) ?? []
      alike.push(criterion)
      free.set(key, alike)
    }
    for (const record of records.filter((each) => !each.retired && !matches.has(each))) {
      const criterion = free.get(keyOf((record.unitLabel ?? '').replace(/\d$/, '$&a'), record.criterion ?? ''))?.pop()
      if (!criterion) continue
      matches.set(record, criterion)
      matched.add(criterion.id)
    }
  }
  match((place, text) => `${place.replace(/[a-z]+$/, '')} ${text}`)
  match((place) => place)

  return records.map((record, index) => ({
    id: taskId(index + 1),
    label: record.label,
    unitId: matches.get(record)?.unitId ?? null,
    criterionId: matches.get(record)?.id ?? null,
    test: record.test !== null && isInsideRepository(record.test) ? record.test : null,
    priority: record.priority,
    priorityPinned: record.priorityPinned,
    status: 'not-started',
    statusReason: null,
    title: record.chosenTitle,
    edited: [
      ...(record.chosenTitle === undefined ? [] : ['title' as const]),
      ...(record.testPinned ? ['test' as const] : []),
    ],
  }))
}

/** The tasks of a plan's file, each with its own share of the files. None if it cannot be sliced. */
export function tasksOfPlanFile(text: string): Task[] {
  try {
    const { plan } = readPlan(text)
    return unitProblems(plan.units).length > 0 ? [] : sliceUnits(plan, keptTasks(plan.units, plan.tasks))
  } catch (error) {
    if (error instanceof Refused) return []
    throw error
  }
}

/** The manifest of a plan's file. Throws `Refused`, naming all that the plan lacks. */
export function slicePlanFile(text: string): { manifest: Manifest; warnings: string[] } {
  const { plan, problems, warnings } = readPlan(text)
  if (plan.status !== 'complete') problems.push(`Its status is “${plan.status}”, and only a complete plan is sliced.`)
  problems.push(...unitProblems(plan.units).map(({ message }) => message))
  if (problems.length > 0) {
    const lines = problems.map((problem) => `- ${problem}`)
    refuse(
      'invalid',
      ['The plan cannot be sliced:', ...lines, 'Go back to the Plan step, mend it and try again.'].join('\n'),
    )
  }
  const tasks = sliceUnits(plan, keptTasks(plan.units, plan.tasks))
  return {
    manifest: taskManifest({ key: plan.key, mode: plan.mode, design: plan, tasks }),
    warnings: [
      ...warnings,
      ...oversizedCriteria(plan.units).map(({ message }) => `${message} Split it in two.`),
      ...slicingWarnings(plan.units, tasks, plan.tier),
    ],
  }
}
