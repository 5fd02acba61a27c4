import { z } from 'zod'
import { unitLabel } from '@/lib/engine/artifacts/design'
import { listOf } from '@/lib/text/wording'
import { generate, GENERATED_FIELDS, generatedText } from '@/lib/engine/generated/generate'
import { idSchema, LIMITS } from '@/lib/engine/limits'
import { setField } from '@/lib/engine/plan/edit-commands'
import { record, type Handlers } from '@/lib/engine/plan/turn'
import { requireDesign, requireUnit } from '@/lib/engine/plan/unit-commands'
import { refuse } from '@/lib/engine/refusal'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { uncoveredCriteria } from './coverage'
import { unaskedCriteria } from './left-behind'

export const coherenceCommandSchemas = [
  z.object({
    type: z.literal('coverCriterion'),
    successId: idSchema,
    unitId: idSchema,
    /** The unit's criterion that delivers it. If the unit has none with this id, it gets a copy. */
    criterionId: idSchema,
  }),
  z.object({ type: z.literal('keepCriterion'), criterionId: idSchema }),
  z.object({ type: z.literal('regenerate'), field: z.enum(GENERATED_FIELDS) }),
  z.object({ type: z.literal('keepMentions'), of: z.array(z.string().max(LIMITS.lineCharacters)).max(1_000) }),
] as const

export const coherenceHandlers: Handlers<typeof coherenceCommandSchemas> = {
  coverCriterion(turn, { successId, unitId, criterionId }) {
    const success = uncoveredCriteria(turn.plan).find(({ id }) => id === successId)
    // Two people who mend it at once both get what they asked for.
    if (!success) return
    const unit = requireUnit(turn, unitId)
    const label = unitLabel(unit)
    if (criteriaOf(unit).some(({ id }) => id === criterionId)) {
      record(turn, 'criterion.tied', `said that ${label} delivers a success criterion`, { successId, criterionId })
    } else {
      if (requireDesign(turn).units.some(({ criteria }) => criteria.some(({ id }) => id === criterionId)))
        refuse('stale', 'That criterion has changed. Choose again.')
      const criteria = [...unit.criteria, { id: criterionId, text: success.text }]
      setField(turn, `unit.${unitId}.criteria`, criteria, `added a success criterion to ${label}`)
    }
    const design = requireDesign(turn)
    design.ties = [...(design.ties ?? []), { successId, text: success.text, criterionId }]
  },

  keepCriterion(turn, { criterionId }) {
    const [found] = unaskedCriteria(turn.plan).filter(({ criterion }) => criterion.id === criterionId)
    if (!found) return
    const { leftBehind } = turn.plan
    leftBehind.criteria = leftBehind.criteria?.filter((id) => id !== criterionId)
    const summary = `kept a criterion of ${unitLabel(found.unit)} that the Scope has dropped`
    record(turn, 'criterion.kept', summary, { criterionId })
  },

  regenerate(turn, { field }) {
    requireDesign(turn)
    setField(turn, field, generatedText(turn.plan, field))
    generate(turn.plan, field)
  },

  keepMentions(turn, { of }) {
    const { names, words } = turn.plan.leftBehind
    const kept = [...names, ...words].filter((each) => of.includes(each))
    if (kept.length === 0) return
    const others = (all: string[]): string[] => all.filter((each) => !kept.includes(each))
    turn.plan.leftBehind = { ...turn.plan.leftBehind, names: others(names), words: others(words) }
    record(turn, 'design.mentions-kept', `said that the plan’s text is right to say ${listOf(kept)}`, { kept })
  },
}
