import { briefOf } from '@/lib/drafting/request/brief'
import type { Design } from '@/lib/engine/artifacts/design'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Snapshot } from '@/lib/repo/snapshot'
import { alternativesFor } from './alternatives'
import { chooseFiles } from './choose-files'
import { draftUnits } from './draft-units'
import { approachOf, technicalDesignOf } from './explain-design'
import { rolloutNotesOf } from './rollout-notes'

export async function draftDesign(plan: Plan, snapshot: Snapshot, newId: () => string): Promise<Design> {
  const { research } = plan
  const brief = briefOf(plan)
  const choice = await chooseFiles(brief, research, plan.createdAt, snapshot)
  // A label is never used twice, so a second draft counts on from the first.
  const firstNumber = plan.design?.nextUnitNumber ?? 1
  const drafted = draftUnits(brief, choice.files, snapshot, newId)
  const units = drafted.units.map((unit, index) => ({ ...unit, number: firstNumber + index }))
  const design: Design = {
    approach: approachOf(brief, choice, research, plan.scope?.learnings ?? [], snapshot),
    technicalDesign: technicalDesignOf(brief, units, choice, snapshot),
    alternatives: [],
    rolloutNotes: rolloutNotesOf(brief, units, choice.files, research, snapshot),
    units,
    nextUnitNumber: firstNumber + units.length,
    scoreOverrides: {},
    testExamples: drafted.testExamples,
  }
  const { level } = assessComplexity(research, design)
  const options = alternativesFor(
    { ...choice, brief, research, snapshot },
    level === 'HIGH' || level === 'VERY_HIGH' ? 2 : 1,
  )
  return { ...design, alternatives: options.map((option) => ({ id: newId(), ...option })) }
}
