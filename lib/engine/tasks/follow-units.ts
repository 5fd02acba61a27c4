import type { Unit } from '@/lib/engine/artifacts/design'
import { listOf } from '@/lib/text/wording'
import { followImported, moveInImportedTasks } from '@/lib/engine/import/follow-imported'
import { setField } from '@/lib/engine/plan/edit-commands'
import type { Plan } from '@/lib/engine/plan/plan'
import { recordAutomatic, type Turn } from '@/lib/engine/plan/turn'
import { sameJson } from '@/lib/engine/same-json'
import { withPathsMoved } from './criterion-files'
import { movesBetween, renamedIn, renamesOf, type FileMove } from './file-moves'
import { sliceableOf, sliceUnits, withRetired } from './slice-units'
import { isImported, type Task } from './task'

/** The tasks that the plan has, as its units now describe them. A criterion with no task gets none here. */
export function followedTasks(plan: Plan): Task[] {
  if (isImported(plan.tasks)) return followImported(plan.design?.units ?? [], plan.tasks)
  return withRetired(sliceUnits(sliceableOf(plan), plan.tasks, { addsTasks: false }), plan.tasks)
}

/** A criterion says which of its unit's files are its own, so it follows them when they are mended or removed. */
export function followFiles(turn: Turn, unit: Unit, moves: FileMove[]): void {
  const { plan } = turn
  const renames = renamesOf(moves, unit)
  const imported = isImported(plan.tasks)
  if (imported) plan.tasks = moveInImportedTasks(plan, unit, moves)
  const criteria = unit.criteria.map((criterion) => ({
    ...criterion,
    text: imported ? renamedIn(criterion.text, renames) : withPathsMoved(criterion.text, renames),
  }))
  if (!sameJson(criteria, unit.criteria)) setField({ ...turn, actor: null }, `unit.${unit.id}.criteria`, criteria)
}

function recordRetirements(turn: Turn, before: Task[]): void {
  const wasRetired = new Map(before.map(({ id, retired }) => [id, retired]))
  const labelsThat = (are: boolean): string[] =>
    turn.plan.tasks.flatMap(({ id, label, retired }) => (retired === are && wasRetired.get(id) === !are ? label : []))
  const [dropped, back] = [labelsThat(true), labelsThat(false)]
  if (dropped.length > 0)
    recordAutomatic(turn, 'tasks.retired', `retired ${listOf(dropped)}, whose criterion is gone`, { labels: dropped })
  if (back.length > 0)
    recordAutomatic(turn, 'tasks.restored', `restored ${listOf(back)}, whose criterion is back`, { labels: back })
}

/** Runs after every command, so that no way of changing a unit can leave its tasks behind. */
export function followUnits(turn: Turn, before: Plan): void {
  const { plan } = turn
  if (plan.slicing !== 'created') {
    if (turn.policy.sharedTests) plan.sharedTests = true
    else delete plan.sharedTests
  }
  if (sameJson(sliceableOf(plan), sliceableOf(before))) return
  const earlier = new Map(before.design?.units.map((unit) => [unit.id, unit]))
  for (const unit of plan.design?.units ?? []) {
    const moves = movesBetween(earlier.get(unit.id)?.files ?? [], unit.files)
    if (moves.length > 0) followFiles(turn, unit, moves)
  }
  if (plan.tasks.length === 0) return
  plan.tasks = followedTasks(plan)
  recordRetirements(turn, before.tasks)
}
