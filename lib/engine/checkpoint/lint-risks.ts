import type { Delivery } from '@/lib/engine/artifacts/delivery'
import type { Design } from '@/lib/engine/artifacts/design'
import { RISK_AREA_NAMES, type Research } from '@/lib/engine/artifacts/research'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { externalResearch } from '@/lib/engine/assessment/external-research'
import { isConfirmed, riskAreasOf } from '@/lib/engine/assessment/risk'
import { isBlank } from '@/lib/engine/limits'
import { listOf } from '@/lib/text/wording'
import { stemsIn } from '@/lib/text/words'
import type { LintFinding, Place } from './finding'

const RISK_TABLE: Place = { artifact: 'delivery', within: { section: 'Risks and mitigation' } }

export function unresearchedRisks(research: Research): LintFinding[] {
  const { recommended, queries } = externalResearch(research, 0)
  if (!recommended || !isBlank(research.externalFindings)) return []
  return [
    {
      kind: 'risk',
      quote: listOf(queries.map(({ area }) => RISK_AREA_NAMES[area])),
      advice:
        'The code has fewer than 3 patterns to follow, and nothing from outside is written down. Add what you find.',
      place: { artifact: 'research', within: { section: 'External findings' } },
    },
  ]
}

export function unplannedMigration(research: Research | null, design: Design): LintFinding[] {
  const data = assessComplexity(research, design).dimensions.find(({ dimension }) => dimension === 'data_migration')
  if (!data || data.score < 2 || !isBlank(design.rolloutNotes)) return []
  return [
    {
      kind: 'risk',
      quote: 'The design migrates stored data',
      advice: 'There are no rollout notes. Say in what order it is released, and how it is taken back.',
      place: { artifact: 'design', within: { section: 'Rollout notes' } },
    },
  ]
}

export function unmitigatedRisks(research: Research | null, design: Design, { risks }: Delivery): LintFinding[] {
  const rows = risks.flatMap(({ risk, impact, mitigation, unitIds }, index): LintFinding[] => {
    if (isBlank(risk)) return []
    const finding = (advice: string, control: string): LintFinding[] => [
      { kind: 'risk', quote: risk, advice, place: { ...RISK_TABLE, control } },
    ]
    if (isBlank(mitigation))
      return finding('It has no mitigation. Say what keeps it from happening.', `Mitigation of risk ${index + 1}`)
    const isGrave = impact === 'HIGH' || impact === 'CRITICAL'
    if (!isGrave || design.units.some(({ id }) => unitIds.includes(id))) return []
    return finding(
      `Its impact is ${impact.toLowerCase()}, but no unit mitigates it. Choose the unit that does.`,
      `risk ${index + 1}`,
    )
  })
  const listed = stemsIn(risks.map(({ risk, mitigation }) => `${risk} ${mitigation}`).join('\n'))
  const unlisted = riskAreasOf(research, design)
    .filter(isConfirmed)
    .filter(({ area, topic }) => ![...stemsIn(`${RISK_AREA_NAMES[area]} ${topic}`)].some((stem) => listed.has(stem)))
    .map(({ area }): LintFinding => ({
      kind: 'risk',
      quote: RISK_AREA_NAMES[area],
      advice: 'This area is confirmed, but the risk table does not mention it. Add a row with its mitigation.',
      place: RISK_TABLE,
    }))
  return [...rows, ...unlisted]
}
