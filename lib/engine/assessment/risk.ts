import {
  RISK_AREA_NAMES,
  RISK_AREAS,
  RISK_LEVELS,
  type Research,
  type RiskArea,
  type RiskAreaId,
  type RiskLevel,
} from '@/lib/engine/artifacts/research'
import { listOf } from './wording'

export interface RiskAssessment {
  level: RiskLevel
  /** The level from evidence alone, before anyone's changes. */
  judged: RiskLevel
  /** The confirmed areas. */
  areas: RiskAreaId[]
  reason: string
}

export function isConfirmed(area: RiskArea): boolean {
  return area.judgement?.confirmed ?? area.confirmedByEvidence
}

export function assessRisk(research: Research | null): RiskAssessment {
  if (!research) {
    return { level: 'MEDIUM', judged: 'MEDIUM', areas: [], reason: 'There is no Research, so the risk is unknown.' }
  }
  const areas = idsOf(research.riskAreas.filter(isConfirmed))
  const judged = levelOf(idsOf(research.riskAreas.filter((area) => area.confirmedByEvidence)))
  const level = levelOf(areas)
  const raised = research.raisedRisk
  if (raised && RISK_LEVELS.indexOf(raised.level) > RISK_LEVELS.indexOf(level)) {
    return { level: raised.level, judged, areas, reason: `Raised from ${level}: ${raised.reason}` }
  }
  return { level, judged, areas, reason: reasonFor(areas) }
}

function idsOf(areas: RiskArea[]): RiskAreaId[] {
  return RISK_AREAS.filter((id) => areas.some(({ area }) => area === id))
}

function levelOf(areas: RiskAreaId[]): RiskLevel {
  const grave = areas.filter((area) => area === 'security' || area === 'payments').length
  if (grave === 2) return 'CRITICAL'
  if (grave === 1 || areas.length > 1) return 'HIGH'
  return areas.length === 1 ? 'MEDIUM' : 'LOW'
}

function reasonFor(areas: RiskAreaId[]): string {
  const names = listOf(
    areas.map((area) => RISK_AREA_NAMES[area]),
    RISK_AREAS.length,
  )
  if (areas.length === 0) return 'No risk area is confirmed.'
  return areas.length === 1 ? `One area is confirmed: ${names}.` : `Several areas are confirmed: ${names}.`
}
