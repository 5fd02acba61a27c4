import { briefOf } from '@/lib/drafting/request/brief'
import type { Design } from '@/lib/engine/artifacts/design'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { assessTier } from '@/lib/engine/assessment/tier'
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
  const choice = await chooseFiles(brief, plan, snapshot)
  // A label is never used twice, so a second draft counts on from the first.
  const firstNumber = plan.design?.nextUnitNumber ?? 1
  const drafted = await draftUnits(brief, choice.files, snapshot, newId)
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
  // HIGH complexity asks for two, and so does a plan that is deep for its risk or by preference.
  const { recommended, tier } = assessTier(level, assessRisk(research).level, plan.delivery?.tierPreference ?? null)
  const wanted = recommended === 'deep' || tier === 'deep' ? 2 : 1
  const options = alternativesFor({ ...choice, brief, research, snapshot }, wanted)
  return { ...design, alternatives: options.map((option) => ({ id: newId(), ...option })) }
}
