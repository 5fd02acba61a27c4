import { moveInImportedTasks } from '@/lib/engine/import/follow-imported'
import { asCriterion, rowsOfTask, withUnlistedInNotes } from '@/lib/engine/import/task-rows'
import type { Plan } from '@/lib/engine/plan/plan'
import { sameJson } from '@/lib/engine/same-json'
import { allFiles } from '@/lib/engine/tasks/criterion-files'
import { pairRows, renamedIn, renamesOf, rowsOf } from '@/lib/engine/tasks/file-moves'
import { followedTasks } from '@/lib/engine/tasks/follow-units'
import { dependenciesIn } from '@/lib/engine/tasks/prerequisites'
import { isImported, type Task } from '@/lib/engine/tasks/task'
import type { UpgradeStep } from './upgrade-step'

/** A path that was mended by hand is one that a unit lists and no task has, beside one that a task has and no unit lists. */
function catchUpImported(plan: Plan): void {
  const units = plan.design?.units ?? []
  const listed = new Set(units.flatMap((unit) => rowsOf(unit).map(({ path }) => path)))
  const noted = new Map(plan.tasks.map((task) => [task.id, withUnlistedInNotes(task, listed).notes]))
  for (const unit of units) {
    const own = (): Task[] => plan.tasks.filter(({ unitId }) => unitId === unit.id)
    const held = new Map(own().flatMap((task) => rowsOfTask(task).map((row) => [row.path, row] as const)))
    const unlisted = [...held.values()].filter(({ path }) => !listed.has(path))
    const unheld = rowsOf(unit).filter(({ path }) => !held.has(path))
    const moves = pairRows(unlisted, unheld).filter(({ to }) => to)
    if (moves.length === 0) continue
    plan.tasks = moveInImportedTasks(plan, unit, moves)
    for (const criterion of unit.criteria)
      criterion.text = asCriterion(renamedIn(criterion.text, renamesOf(moves, unit)))
  }
  // The pairing is a guess, so the notes keep every path as it was imported.
  plan.tasks = plan.tasks.map((task) => (noted.get(task.id) ? { ...task, notes: noted.get(task.id) } : task))
  plan.tasks = followedTasks(plan)
}

function catchUpSliced(plan: Plan): void {
  const stored = new Map(plan.tasks.map((task) => [task.id, task]))
  const isAsSliced = (old: Task, task: Task): boolean =>
    old.criterion === task.criterion && sameJson(allFiles(old.files).sort(), allFiles(task.files).sort())
  // A test that was named after files which the task no longer has is named again.
  for (const task of followedTasks(plan)) {
    const old = stored.get(task.id)
    const lostAFile = old && allFiles(old.files).some((path) => !allFiles(task.files).includes(path))
    if (lostAFile) old.testBasis = old.test ?? ''
  }
  // Copies of the units' edges do no harm while they are true and few. The next change to a unit drops them.
  const hasFewEdges = plan.tasks.reduce((sum, { dependsOn }) => sum + dependsOn.length, 0) <= plan.tasks.length
  const tasks = followedTasks(plan)
  const dependenciesOf = dependenciesIn({ ...plan, tasks })
  plan.tasks = tasks.map((task) => {
    const old = stored.get(task.id) ?? task
    const copies = hasFewEdges ? old.dependsOn.filter((id) => dependenciesOf(task).includes(id)) : []
    // A title is in the name of a published file, so it is not written again without need.
    const { title, goal } = isAsSliced(old, task) ? old : task
    return { ...task, title, goal, dependsOn: [...new Set([...copies, ...task.dependsOn])] }
  })
}

/** Tasks were copies of their units as of the last slicing, and an imported plan's empty Research read as a low risk. */
export const tasksFollowUnits: UpgradeStep = {
  content({ research }) {
    if (research?.summary === 'The plan was imported, so no research was done here.') research.skipped = true
  },
  plan(plan) {
    if (plan.origin && plan.research && plan.drafting.research.commit === null) plan.research.skipped = true
    if (isImported(plan.tasks)) catchUpImported(plan)
    else if (plan.tasks.length > 0) catchUpSliced(plan)
  },
}
