import { TIER_NAMES, type PlanTier } from '@/lib/engine/artifacts/delivery'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { countOf, listOf } from '@/lib/text/wording'
import { allFiles, unitFiles } from './criterion-files'
import type { Task } from './task'

const AIMS: Record<PlanTier, [number, number]> = { fast: [1, 3], standard: [4, 8], deep: [8, 15] }

/** What is odd about these live tasks, though it stops nothing. */
export function slicingWarnings(units: Unit[], tasks: Task[], tier: PlanTier | null): string[] {
  const [fewest, most] = tier ? AIMS[tier] : [0, Infinity]
  const warnings: string[] = []
  if (tier && (tasks.length < fewest || tasks.length > most)) {
    warnings.push(
      `A ${TIER_NAMES[tier]} plan aims at ${fewest} to ${most} tasks, and this one has ${countOf(tasks.length, 'task')}.`,
    )
  }
  const held = new Set(tasks.flatMap((task) => allFiles(task.files).map((path) => `${task.unitId ?? ''} ${path}`)))
  for (const unit of units) {
    const left = allFiles(unitFiles(unit)).filter((path) => !held.has(`${unit.id} ${path}`))
    if (left.length === 0) continue
    warnings.push(`No task has ${listOf(left)}, because the criteria of ${unitLabel(unit)} name other files.`)
  }
  return warnings
}
