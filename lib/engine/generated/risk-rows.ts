import type { Hazards, RiskRow } from '@/lib/engine/artifacts/delivery'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { RISK_AREA_NAMES, type Research, type RiskArea, type RiskAreaId } from '@/lib/engine/artifacts/research'
import { risksOfFile } from '@/lib/engine/assessment/file-risk'
import { isApi } from '@/lib/engine/assessment/path-roles'
import { isConfirmed, riskAreasOf } from '@/lib/engine/assessment/risk'
import { LIMITS } from '@/lib/engine/limits'
import { hashOfJson } from '@/lib/engine/same-json'
import { changedFilesOf } from '@/lib/engine/tasks/unit-rows'
import { code, listOf, shortened } from '@/lib/text/wording'
import { stemsIn } from '@/lib/text/words'
import { changesData, type Sources } from './design-text'

const MOST_SHARED = 3

const AREA_RISKS: Record<RiskAreaId, { risk: (topic: string) => string; mitigation: string }> = {
  security: {
    risk: (topic) => `a mistake around ${topic} could let the wrong person in, shut the right one out or expose data`,
    mitigation:
      'test the cases that must be refused as well as those that must pass, keep secrets out of logs, and have a second person review',
  },
  payments: {
    risk: () => 'a retry or a failure halfway could move money twice or leave a payment unrecorded',
    mitigation:
      'make each call to the provider safe to repeat, and test declines, timeouts and duplicate notifications in its test mode',
  },
  'api-design': {
    risk: () => 'once clients use the interface, changing its shape breaks them',
    mitigation:
      'agree on names, errors and limits first, pin them with a contract test, and only add to what clients already get',
  },
  migrations: {
    risk: () => 'the migration could fail or lose data on a database that is in use',
    mitigation: 'rehearse it on a copy of real data, time it, and take a backup before the release',
  },
  'complex-logic': {
    risk: (topic) => `faults around ${topic} show only in rare orders or inputs, which a few examples will miss`,
    mitigation: 'write down what must always hold, and test that with generated or repeated concurrent cases',
  },
  infrastructure: {
    risk: (topic) => `${topic} may behave differently in production, or be unavailable`,
    mitigation:
      'try it in a staging environment first, decide what happens when it is down, and keep the previous setup ready',
  },
}

/** A row's id says what it is about, so that the same risk is the same row each time. */
export function riskRowsOf({ research, design }: Sources, hazards?: Hazards): RiskRow[] {
  const { units } = design
  const rows = [
    ...riskAreasOf(research, design)
      .filter(isConfirmed)
      .map((area) => areaRow(area, units)),
    ...raisedRows(research, units),
    ...(hazards ? hazardRows(units, hazards) : []),
  ]
  return rows.map((row) => ({ ...row, risk: shortened(row.risk, LIMITS.lineCharacters) }))
}

function areaRow({ area, topic }: RiskArea, units: Unit[]): RiskRow {
  const fitting = units.filter(({ files }) => files.some(changesData) === (area === 'migrations'))
  const about = [...stemsIn(topic)]
  const concerned = fitting.filter(({ name, goal, files }) => {
    const paths = files.map(({ path }) => path)
    const said = stemsIn([name, goal, ...paths].join(' '))
    return about.some((stem) => said.has(stem)) || (area === 'api-design' && paths.some(isApi))
  })
  const raising = units.filter(({ files }) =>
    files.flatMap(risksOfFile).some((risk) => risk.area === area && risk.confirms),
  )
  const mitigating = [raising, concerned, fitting].find(({ length }) => length > 0) ?? units
  const { risk, mitigation } = AREA_RISKS[area]
  return {
    id: area,
    risk: `${RISK_AREA_NAMES[area]}: ${risk(topic)}`,
    impact: area === 'security' || area === 'payments' ? 'HIGH' : 'MEDIUM',
    mitigation: `In ${listOf(mitigating.map(unitLabel)) || 'the work'}, ${mitigation}.`,
    unitIds: mitigating.map(({ id }) => id),
  }
}

function raisedRows(research: Research | null, units: Unit[]): RiskRow[] {
  if (!research?.raisedRisk) return []
  const { level, reason } = research.raisedRisk
  const mitigation = 'Ask the person who raised the risk to review the change before it is merged.'
  return [{ id: 'raised', risk: reason, impact: level, mitigation, unitIds: units.map(({ id }) => id) }]
}

function hazardRows(units: Unit[], hazards: Hazards): RiskRow[] {
  const changing = (paths: string[]): string[] =>
    units.filter((unit) => changedFilesOf(unit).some(({ path }) => paths.includes(path))).map(({ id }) => id)
  const planned = new Set(units.flatMap(changedFilesOf).map(({ path }) => path))

  const shared = hazards.shared
    .filter(({ path }) => planned.has(path))
    .slice(0, MOST_SHARED)
    .map(({ path, importers }): RiskRow => ({
      id: `shared-${hashOfJson(path).slice(0, 12)}`,
      risk: `${importers} files import ${code(path)}, so a change in its behavior reaches far`,
      impact: 'MEDIUM',
      mitigation: 'Keep what it exports compatible, and run the whole test suite, not only the new tests.',
      unitIds: changing([path]),
    }))
  const untested = hazards.untested.filter((path) => planned.has(path))
  if (untested.length === 0) return shared
  const bare: RiskRow = {
    id: 'untested',
    risk: `No test was found for ${listOf(untested.map(code))}, so a regression there could go unnoticed`,
    impact: 'LOW',
    mitigation: 'Pin today’s behavior with a test before changing it.',
    unitIds: changing(untested),
  }
  return [...shared, bare]
}
