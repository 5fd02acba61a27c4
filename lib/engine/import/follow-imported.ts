import { unitLabel, type Unit, type UnitFile } from '@/lib/engine/artifacts/design'
import { shortened } from '@/lib/text/wording'
import { LIMITS } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { mentionsIn } from '@/lib/engine/tasks/criterion-files'
import { renamedIn, renamesOf, rowsOf, type FileMove } from '@/lib/engine/tasks/file-moves'
import { matchTasks } from '@/lib/engine/tasks/match-tasks'
import { isFinished, type Task } from '@/lib/engine/tasks/task'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { asCriterion, importedTaskTitle, rowsOfTask, withRows } from './task-rows'

function pathsIn(units: Unit[]): Set<string> {
  return new Set(units.flatMap((unit) => rowsOf(unit).map(({ path }) => path)))
}

/** Carries mended paths into the unit's tasks, and into those of other units that knew the path only through this one. */
export function moveInImportedTasks(plan: Pick<Plan, 'design' | 'tasks'>, unit: Unit, moves: FileMove[]): Task[] {
  const renames = renamesOf(moves, unit)
  const listed = pathsIn(plan.design?.units ?? [])
  const everywhere = new Map([...renames].filter(([path]) => !listed.has(path)))
  return plan.tasks.map((task) => {
    const isOwn = task.unitId === unit.id
    const theirs = isOwn ? renames : everywhere
    const rows = rowsOfTask(task).map(
      (row): UnitFile =>
        moves.find(({ from }) => isOwn && from.path === row.path && from.intent === row.intent)?.to ?? {
          ...row,
          path: theirs.get(row.path) ?? row.path,
        },
    )
    const removed = rows.map(({ path }) => path).filter((path) => theirs.has(path))
    return {
      ...keeping(withRows(task, rows), (path) => !removed.includes(path)),
      title: renamedIn(task.title, theirs),
      goal: renamedIn(task.goal, theirs),
      criterion: task.criterion && renamedIn(task.criterion, theirs),
    }
  })
}

/** The task without the paths that go. It remembers them, and so gets them back if they return. */
function keeping(task: Task, stays: (path: string) => boolean): Task {
  const rows = rowsOfTask(task)
  const gone = rows.map(({ path }) => path).filter((path) => !stays(path))
  if (gone.length === 0) return task
  const kept = rows.filter(({ path }) => stays(path))
  return { ...withRows(task, kept), formerPaths: [...new Set([...(task.formerPaths ?? []), ...gone])] }
}

/** A task with no criterion of its own stands in its unit by its title. */
function worded(task: Task, text: string): Task {
  if (task.criterion !== null) return asCriterion(task.criterion) === text ? task : { ...task, criterion: text }
  const title = importedTaskTitle(text)
  if ([title, shortened(text, LIMITS.titleCharacters)].includes(asCriterion(task.title))) return task
  return task.edited?.includes('title') || title !== text ? { ...task, criterion: text } : { ...task, title }
}

/** A file that none of a unit's tasks has goes to those that had it, or else that name it, or else that are open. */
function handOut(unit: Unit, tasks: Task[]): Task[] {
  const held = new Set(tasks.flatMap((task) => rowsOfTask(task).map(({ path }) => path)))
  let given = tasks
  for (const row of rowsOf(unit).filter(({ path }) => !held.has(path))) {
    const takers = [
      given.filter(({ formerPaths }) => formerPaths?.includes(row.path)),
      given.filter(({ title, goal, criterion }) => mentionsIn(`${title} ${goal} ${criterion}`).includes(row.path)),
      given.filter(({ status }) => !isFinished(status)),
      given.slice(-1),
    ].find((some) => some.length > 0)
    given = given.map((task) => {
      const at = takers?.indexOf(task) ?? -1
      const intent = at > 0 && row.intent === 'create' ? 'modify' : row.intent
      return at === -1 ? task : withRows(task, [...rowsOfTask(task), { ...row, intent }])
    })
  }
  return given
}

/**
 * An imported plan's tasks as its units now describe them. They keep their ids, order and edges, and each keeps its
 * own share of its unit's files.
 */
export function followImported(units: Unit[], tasks: Task[]): Task[] {
  const listed = pathsIn(units)
  const taskOf = matchTasks(units, tasks)
  const followed = units.flatMap((unit) =>
    handOut(
      unit,
      criteriaOf(unit).flatMap(({ id, text }) => {
        const task = taskOf(unit.id, id)
        if (!task) return []
        const placed = { ...task, unitId: unit.id, unitLabel: unitLabel(unit), criterionId: id, retired: false }
        const isChosen = (path: string): boolean => path === task.test && !!task.edited?.includes('test')
        return keeping(worded(placed, text), (path) => listed.has(path) || isChosen(path))
      }),
    ),
  )
  const byId = new Map(followed.map((task) => [task.id, task]))
  return tasks.map((task) => byId.get(task.id) ?? { ...task, retired: task.criterionId !== null })
}
