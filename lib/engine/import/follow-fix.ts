import type { UnitFile } from '@/lib/engine/artifacts/design'
import type { Task } from '@/lib/engine/tasks/task'

/** Imported tasks are never sliced again, so a path that is corrected in their unit is corrected in them too. */
export function followFix(tasks: Task[], unitId: string, wrong: UnitFile, to: UnitFile | null): void {
  for (const task of tasks.filter((each) => each.imported && each.unitId === unitId)) {
    if (wrong.intent === 'test' ? task.test !== wrong.path : !task.files[wrong.intent].includes(wrong.path)) continue
    if (wrong.intent === 'test') task.test = null
    else task.files[wrong.intent] = task.files[wrong.intent].filter((path) => path !== wrong.path)
    for (const field of ['title', 'goal'] as const)
      task[field] = task[field].split(wrong.path).join(to?.path ?? wrong.path)
    if (to?.intent === 'test') task.test = to.path
    else if (to && !task.files[to.intent].includes(to.path)) task.files[to.intent].push(to.path)
  }
}
