import type { ImportedFile, ImportedPlan, ImportedTask } from '@/lib/engine/import/imported-plan'
import { refuse } from '@/lib/engine/refusal'
import { pathsOfTask } from '@/lib/engine/tasks/rounds'
import { readAnyPlan } from '@/lib/formats/import/read-any-plan'
import { tasksOfPlanFile } from '@/lib/formats/slice-plan-file'
import { placeAbsolutePaths } from '@/lib/grounding/audit/absolute-paths'
import type { AuditSource } from '@/lib/grounding/audit/audit-source'
import { readRelated } from '@/lib/grounding/audit/related-files'
import { isTestPath } from '@/lib/repo/files/classify'

export interface PlannedTask extends ImportedTask {
  /** From the top of the repository, tests included. */
  paths: string[]
  tests: string[]
}

export interface PlanAt extends ImportedPlan {
  tasks: PlannedTask[]
  /** Every path that the plan means to change, also outside its tasks. */
  paths: Set<string>
}

const TASK_FILE = /`docs\/tasks\/([^/`]+)\/[^`]+`\s*$/m

/** A published checklist holds the ticks, and its plan the files. Alone, it would pass with any tick. */
async function planOfIndex(index: string, source: AuditSource): Promise<string> {
  const opening = `docs/plans/${TASK_FILE.exec(index)?.[1] ?? ''}-`
  const path = [...source.tree.files].find((each) => each.startsWith(opening) && each.endsWith('.md'))
  const text = path === undefined ? null : await source.read(path)
  return text ?? refuse('invalid', `This checklist names no files, and the head lacks its plan, ${opening}….md.`)
}

/**
 * Reads a plan of any format with the ticks that a commit holds for it. A shortened path stands for the one file that
 * ends in it, among those that are `changed` or else among all.
 */
export async function planAt(
  { text, path, tag }: { text: string; path: string | null; tag?: string },
  source: AuditSource,
  changed: string[],
): Promise<PlanAt> {
  const given = readAnyPlan(text, tag)
  const isIndex =
    given.format === 'arreio' && given.tasks.every(({ files }) => files.length === 0) && TASK_FILE.test(text)
  const planText = isIndex ? await planOfIndex(text, source) : text
  const plan = isIndex ? readAnyPlan(planText) : given
  const listed = new Map(isIndex ? given.tasks.map((task) => [task.id, task]) : [])
  placeAbsolutePaths(plan, source)
  const done = new Set((await readRelated(plan, source, path)).done)
  const sliced = new Map((plan.format === 'arreio' ? tasksOfPlanFile(planText) : []).map((task) => [task.label, task]))

  function placeOf({ path: typed, intent, basis }: ImportedFile): string {
    if (
      source.tree.files.has(typed) ||
      changed.includes(typed) ||
      (intent === 'create' && basis === 'label' && typed.includes('/'))
    )
      return typed
    const [only, ...others] = changed.filter((real) => real.endsWith(`/${typed}`))
    const places = only === undefined ? source.endingIn(typed) : [only, ...others]
    return (places.length === 1 && places[0]) || typed
  }
  const placesOf = (files: ImportedFile[]): string[] => [...new Set(files.filter(({ role }) => !role).map(placeOf))]

  const tasks = plan.tasks.map((task): PlannedTask => {
    const own = sliced.get(task.id)
    const paths = own ? pathsOfTask(own) : placesOf(task.files)
    const labelled = own ? [own.test] : placesOf(task.files.filter(({ intent }) => intent === 'test'))
    const tests = paths.filter((each) => labelled.includes(each) || (!own && isTestPath(each)))
    const { line, status } = listed.get(task.id) ?? { ...task, status: done.has(task.id) ? 'completed' : task.status }
    return { ...task, line, status, paths, tests }
  })
  const elsewhere = placesOf([...plan.tasks.flatMap(({ files }) => files), ...(plan.mentions ?? [])])
  // A folder that is only spoken of would excuse every change in it.
  const files = elsewhere.filter((each) => !each.endsWith('/') && !source.tree.folders.has(each))
  return { ...plan, tasks, paths: new Set([...tasks.flatMap(({ paths }) => paths), ...files]) }
}
