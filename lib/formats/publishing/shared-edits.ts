import type { Plan } from '@/lib/engine/plan/plan'
import { learningEdits } from '@/lib/formats/learning-files'
import { planDocument } from '@/lib/formats/plan-document'
import { PLANS_INDEX } from '@/lib/formats/plan-paths'
import { updatePlansIndex } from '@/lib/formats/plans-index'
import { retirementEdits } from '@/lib/formats/retire-plan'
import type { FileEdit } from './file-edit'

function ownRow(plan: Plan): FileEdit[] {
  if (!plan.delivery) return []
  return [{ path: PLANS_INDEX, edit: (existing) => updatePlansIndex(existing ?? '', planDocument(plan)) }]
}

/** What a publish changes besides the plan's own files, in order. */
export function sharedEdits(plan: Plan): FileEdit[] {
  return [...ownRow(plan), ...retirementEdits(plan.relatedChoices), ...learningEdits(plan)]
}
