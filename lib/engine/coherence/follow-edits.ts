import { followSources } from '@/lib/engine/generated/generate'
import { isUntouched } from '@/lib/engine/history/content'
import { redraftQuickPlan } from '@/lib/engine/plan/drafts'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Turn } from '@/lib/engine/plan/turn'
import { sameJson } from '@/lib/engine/same-json'
import { followUnits } from '@/lib/engine/tasks/follow-units'
import { noteRemovedFiles } from '@/lib/engine/units/removed-files'
import { followCopies } from './copies'
import { keepTies } from './coverage'
import { noteLeftBehind } from './left-behind'

function dropLinksToGoneUnits(plan: Plan): void {
  const units = new Set(plan.design?.units.map(({ id }) => id))
  plan.citations = plan.citations.filter(({ unitId }) => units.has(unitId))
  for (const row of plan.delivery?.risks ?? []) row.unitIds = row.unitIds.filter((id) => units.has(id))
}

function followInText({ plan, actor }: Turn, before: Plan, inputType: string): void {
  for (const kind of ['research', 'design'] as const) {
    const isEdited = inputType !== 'drafted' && inputType !== 'settleProposal' && !sameJson(plan[kind], before[kind])
    if (isEdited && actor) delete plan.drafting[kind].isAsDrafted
  }
  if (inputType === 'edit') followCopies(plan, before)
  noteRemovedFiles(plan, before, inputType)
  keepTies(plan)
  followSources(plan, before)
  dropLinksToGoneUnits(plan)
}

/** Brings all that repeats a fact into line with it. It follows every command, so that no edit can get past it. */
export function followEdits(turn: Turn, before: Plan, inputType: string): void {
  const { plan } = turn
  const isEdited = !isUntouched(before, plan)
  if (isEdited) followInText(turn, before, inputType)
  // A file that is imported again brings its own tasks, and its own text about them.
  if (inputType === 'importedAgain') return
  followUnits(turn, before)
  if (isEdited) noteLeftBehind(plan, before)
  if (inputType === 'edit' && plan.scope?.problem !== before.scope?.problem) redraftQuickPlan(turn, 'research')
}
