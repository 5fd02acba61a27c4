import { briefOf } from '@/lib/drafting/request/brief'
import type { Design } from '@/lib/engine/artifacts/design'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { assessTier } from '@/lib/engine/assessment/tier'
import { withGeneratedDesign } from '@/lib/engine/generated/generate'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Snapshot } from '@/lib/repo/snapshot'
import { alternativesFor } from './alternatives'
import { basisOf, changeToFollow } from './basis'
import { chooseFiles } from './choose-files'
import { draftUnits } from './draft-units'
import { uses } from './group-files'

export async function draftDesign(plan: Plan, snapshot: Snapshot, newId: () => string): Promise<Design> {
  const { research } = plan
  const brief = briefOf(plan)
  const { from } = plan.drafting.design
  const followed = from ? await changeToFollow(from, brief.query, snapshot) : undefined
  const choice = await chooseFiles(brief, plan, snapshot, followed)
  const { units, testExamples } = await draftUnits(brief, choice, snapshot, newId)
  const design = withGeneratedDesign(plan, {
    approach: '',
    technicalDesign: '',
    rolloutNotes: '',
    alternatives: [],
    units,
    nextUnitNumber: units.length + 1,
    scoreOverrides: {},
    testExamples,
    basis: basisOf(choice, followed),
    fileNotes: choice.files.map((file) => ({
      path: file.path,
      why: file.why,
      ...(file.definition && { definition: file.definition }),
      ...(file.model && { model: file.model }),
      uses: choice.files.filter((other) => other !== file && uses(file, other, snapshot)).map(({ path }) => path),
    })),
  })
  const { level } = assessComplexity(research, design)
  // HIGH complexity asks for two, and so does a plan that is deep for its risk or by preference.
  const { recommended, tier } = assessTier(
    level,
    assessRisk(research, design).level,
    plan.delivery?.tierPreference ?? null,
  )
  const wanted = recommended === 'deep' || tier === 'deep' ? 2 : 1
  const options = alternativesFor({ ...choice, brief, research, snapshot }, wanted)
  return { ...design, alternatives: options.map((option) => ({ id: newId(), ...option })) }
}
