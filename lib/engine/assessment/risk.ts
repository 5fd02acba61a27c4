import type { Design } from '@/lib/engine/artifacts/design'
import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import {
  RISK_AREA_NAMES,
  RISK_AREAS,
  RISK_LEVELS,
  type Research,
  type RiskArea,
  type RiskAreaId,
  type RiskLevel,
} from '@/lib/engine/artifacts/research'
import { risksOfFile, type FileRisk } from './file-risk'
import { listOf } from '@/lib/text/wording'

export interface RiskAssessment {
  level: RiskLevel
  /** The level from evidence alone, before anyone's changes. */
  judged: RiskLevel
  /** The confirmed areas. */
  areas: RiskAreaId[]
  reason: string
}

/** An imported plan has a Research, but none was done. */
export function isMissing(research: Research | null): boolean {
  return !research || research.skipped === true
}

export function isConfirmed(area: RiskArea): boolean {
  return area.judgement?.confirmed ?? area.confirmedByEvidence
}

type RiskyFile = FileRisk & { path: string }

export function riskyFiles(design: Design | null): RiskyFile[] {
  return (design?.units ?? [])
    .flatMap(({ files }) => files)
    .filter(({ path }) => !design?.pathsOutsideRisk?.includes(path))
    .flatMap((file) => {
      const { path } = readClaimedPath(file.path)
      return risksOfFile({ ...file, path }).map((risk) => ({ ...risk, path }))
    })
}

function withFiles(area: RiskAreaId, stated: RiskArea | undefined, risky: RiskyFile[]): RiskArea | undefined {
  const near = risky.filter((file) => file.area === area)
  const files = near.some(({ confirms }) => confirms) ? near.filter(({ confirms }) => confirms) : near
  const [first] = files
  if (!first) return stated
  const named = `The design changes ${listOf([...new Set(files.map(({ path }) => `\`${path}\``))])}`
  if (!first.confirms) {
    const evidence = `${named}, near such code but not part of it.`
    return stated?.evidence
      ? stated
      : { area, topic: first.topic, judgement: null, ...stated, confirmedByEvidence: false, evidence }
  }
  const judgement = stated?.judgement ?? null
  const seen = judgement?.confirmed === false ? judgement.paths : undefined
  const isOutdated = seen !== undefined && files.some(({ path }) => !seen.includes(path))
  const evidence = [
    stated?.confirmedByEvidence && stated.evidence,
    `${named}.`,
    isOutdated && 'It was dismissed before the design had these files.',
  ]
  return {
    area,
    confirmedByEvidence: true,
    evidence: evidence.filter(Boolean).join(' '),
    topic: stated?.confirmedByEvidence ? stated.topic : first.topic,
    judgement: isOutdated ? null : judgement,
  }
}

/** The areas that the request raises, which the Research keeps, with those that the Design's files raise as they stand. */
export function riskAreasOf(research: Research | null, design: Design | null): RiskArea[] {
  const stated = (id: RiskAreaId): RiskArea | undefined => research?.riskAreas.find(({ area }) => area === id)
  const risky = riskyFiles(design)
  return RISK_AREAS.flatMap((id) => withFiles(id, stated(id), risky) ?? [])
}

export function assessRisk(research: Research | null, design: Design | null = null): RiskAssessment {
  const listed = riskAreasOf(research, design)
  const areas = idsOf(listed.filter(isConfirmed))
  const levelFrom = (ids: RiskAreaId[]): RiskLevel =>
    isMissing(research) && ids.length === 0 ? 'MEDIUM' : levelOf(ids)
  const judged = levelFrom(idsOf(listed.filter((area) => area.confirmedByEvidence)))
  const level = levelFrom(areas)
  const raised = research?.raisedRisk
  if (raised && RISK_LEVELS.indexOf(raised.level) > RISK_LEVELS.indexOf(level)) {
    return { level: raised.level, judged, areas, reason: `Raised from ${level.toLowerCase()}: ${raised.reason}` }
  }
  const isUnknown = isMissing(research) && areas.length === 0
  return {
    level,
    judged,
    areas,
    reason: isUnknown ? 'There is no Research, so the risk is unknown.' : reasonFor(areas),
  }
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
