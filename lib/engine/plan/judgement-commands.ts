import { z } from 'zod'
import { DIMENSIONS } from '@/lib/engine/artifacts/design'
import { RISK_AREA_NAMES, RISK_AREAS, RISK_LEVELS, type Research } from '@/lib/engine/artifacts/research'
import { DIMENSION_SCALES } from '@/lib/engine/assessment/complexity'
import { assessRisk, riskyFiles } from '@/lib/engine/assessment/risk'
import { idSchema, LIMITS, requiredText, typedText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { personActing, record, type Handlers, type Turn } from './turn'
import { requireDesign } from './unit-commands'

const MOST_DISMISSALS = 1_000

const reasonSchema = requiredText('A reason')

/** Where a person overrules what the engine found. */
export const judgementCommandSchemas = [
  z.object({ type: z.literal('dismissPattern'), patternId: idSchema }),
  z.object({
    type: z.literal('dismissFinding'),
    key: typedText('A finding', 2 * LIMITS.lineCharacters),
    dismissed: z.boolean(),
  }),
  z.object({
    type: z.literal('judgeRiskArea'),
    area: z.enum(RISK_AREAS),
    confirmed: z.boolean(),
    reason: reasonSchema,
  }),
  z.object({
    type: z.literal('raiseRisk'),
    to: z.object({ level: z.enum(RISK_LEVELS), reason: reasonSchema }).nullable(),
  }),
  z.object({
    type: z.literal('overrideScore'),
    dimension: z.enum(DIMENSIONS).exclude(['risk_level'], 'The risk score comes from Research. Change the risk there.'),
    to: z.object({ score: z.literal([0, 1, 2, 3]), reason: reasonSchema }).nullable(),
  }),
] as const

function requireResearch({ plan }: Turn): Research {
  return plan.research ?? refuse('conflict', 'The plan has no Research yet.')
}

export const judgementHandlers: Handlers<typeof judgementCommandSchemas> = {
  dismissPattern(turn, { patternId }) {
    const research = requireResearch(turn)
    const pattern = research.patterns.find(({ id }) => id === patternId)
    if (!pattern) return
    research.patterns = research.patterns.filter((other) => other !== pattern)
    if (research.patterns.length === 0) research.patternConfidence = 'LOW'
    else if (research.patterns.length < 3 && research.patternConfidence === 'HIGH')
      research.patternConfidence = 'MEDIUM'
    record(turn, 'research.pattern-dismissed', `dismissed the pattern in ${pattern.citation.path}`, { before: pattern })
  },

  dismissFinding(turn, { key, dismissed }) {
    const design = requireDesign(turn)
    const keys = design.dismissedFindings ?? []
    if (keys.includes(key) === dismissed) return
    design.dismissedFindings = dismissed
      ? [...keys, key].slice(-MOST_DISMISSALS)
      : keys.filter((other) => other !== key)
    record(
      turn,
      'design.finding-judged',
      `${dismissed ? 'dismissed' : 'restored'} the finding about ${key.replace(/^\w+ /, '')}`,
      {
        key,
        dismissed,
      },
    )
  },

  judgeRiskArea(turn, { area, confirmed, reason }) {
    const { riskAreas } = requireResearch(turn)
    const name = RISK_AREA_NAMES[area]
    const paths = riskyFiles(turn.plan.design).flatMap((file) => (file.area === area && file.confirms ? file.path : []))
    const judgement = { confirmed, reason, by: personActing(turn).name, paths }
    const known = riskAreas.find((candidate) => candidate.area === area)
    if (known) known.judgement = judgement
    else riskAreas.push({ area, confirmedByEvidence: false, evidence: '', topic: name.toLowerCase(), judgement })
    record(turn, 'research.risk-judged', `${confirmed ? 'confirmed' : 'dismissed'} the risk area ${name}`, {
      area,
      reason,
    })
  },

  raiseRisk(turn, { to }) {
    const research = requireResearch(turn)
    const { level } = assessRisk({ ...research, raisedRisk: null }, turn.plan.design)
    if (to && RISK_LEVELS.indexOf(to.level) <= RISK_LEVELS.indexOf(level)) {
      refuse(
        'invalid',
        `The confirmed areas already make the risk ${level.toLowerCase()}. To lower it, dismiss an area.`,
      )
    }
    research.raisedRisk = to && { ...to, by: personActing(turn).name }
    record(
      turn,
      'research.risk-set',
      to ? `raised the risk to ${to.level.toLowerCase()}` : `put the risk back to ${level.toLowerCase()}`,
      {
        ...to,
      },
    )
  },

  overrideScore(turn, { dimension, to }) {
    const design = requireDesign(turn)
    const { name } = DIMENSION_SCALES[dimension]
    design.scoreOverrides[dimension] = to ? { ...to, by: personActing(turn).name } : undefined
    record(
      turn,
      'design.score-set',
      to ? `scored “${name}” ${to.score}` : `went back to the suggested score for “${name}”`,
      { dimension, ...to },
    )
  },
}
