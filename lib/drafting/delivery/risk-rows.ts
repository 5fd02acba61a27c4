import { MANY_DEPENDENTS } from '@/lib/drafting/design/rollout-notes'
import { isDatabaseFile } from '@/lib/drafting/design/schema-files'
import { dependentsOf, isCode } from '@/lib/drafting/paths'
import { code, sharedCount, stemsOf, wordsOf } from '@/lib/drafting/request/words'
import { RISK_SIGNS } from '@/lib/drafting/research/risk-signs'
import type { RiskRow } from '@/lib/engine/artifacts/delivery'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { RISK_AREA_NAMES, type Research, type RiskArea, type RiskAreaId } from '@/lib/engine/artifacts/research'
import { isApi } from '@/lib/engine/assessment/path-roles'
import { isConfirmed } from '@/lib/engine/assessment/risk'
import { listOf, shortened } from '@/lib/engine/assessment/wording'
import { LIMITS } from '@/lib/engine/limits'
import { testFinder } from '@/lib/grounding/impact/tests-of'
import type { Snapshot } from '@/lib/repo/snapshot'

type Row = Omit<RiskRow, 'id'>

const MOST_PER_HAZARD = 3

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

export function riskRowsFor(research: Research | null, units: Unit[], snapshot: Snapshot): Row[] {
  const rows = [
    ...(research?.riskAreas.filter(isConfirmed).map((area) => areaRow(area, units)) ?? []),
    ...raisedRows(research, units),
    ...hazardRows(units, snapshot),
  ]
  return rows.map((row) => ({ ...row, risk: shortened(row.risk, LIMITS.lineCharacters) }))
}

function areaRow({ area, topic }: RiskArea, units: Unit[]): Row {
  const has = (unit: Unit, isKind: (path: string) => boolean): boolean => unit.files.some(({ path }) => isKind(path))
  const changesData = (unit: Unit): boolean => has(unit, isDatabaseFile)
  const fitting = units.filter((unit) => changesData(unit) === (area === 'migrations'))
  const concerned = fitting.filter((unit) => {
    const text = [
      unit.name,
      ...unit.criteria.map((criterion) => criterion.text),
      ...unit.files.flatMap(({ path }) => wordsOf(path)),
    ].join(' ')
    const isNamed = RISK_SIGNS.some((sign) => sign.area === area && sign.words.test(text))
    return isNamed || sharedCount(stemsOf(text), stemsOf(topic)) > 0 || (area === 'api-design' && has(unit, isApi))
  })
  const mitigating = [concerned, fitting].find(({ length }) => length > 0) ?? units
  const { risk, mitigation } = AREA_RISKS[area]
  return {
    risk: `${RISK_AREA_NAMES[area]}: ${risk(topic)}`,
    impact: area === 'security' || area === 'payments' ? 'HIGH' : 'MEDIUM',
    mitigation: `In ${listOf(mitigating.map(unitLabel)) || 'the work'}, ${mitigation}.`,
    unitIds: mitigating.map(({ id }) => id),
  }
}

function raisedRows(research: Research | null, units: Unit[]): Row[] {
  if (!research?.raisedRisk) return []
  const { level, reason } = research.raisedRisk
  const mitigation = 'Ask the person who raised the risk to review the change before it is merged.'
  return [{ risk: reason, impact: level, mitigation, unitIds: units.map(({ id }) => id) }]
}

function hazardRows(units: Unit[], snapshot: Snapshot): Row[] {
  const changed = units
    .flatMap(({ files }) => files)
    .filter(({ intent, path }) => (intent === 'modify' || intent === 'delete') && isCode(path) && snapshot.file(path))
  const paths = [...new Set(changed.map(({ path }) => path))]
  const idsOf = (among: string[]): string[] =>
    units.filter(({ files }) => files.some(({ path }) => among.includes(path))).map(({ id }) => id)

  const shared = paths
    .map((path) => ({ path, count: dependentsOf(path, snapshot).length }))
    .filter(({ count }) => count >= MANY_DEPENDENTS)
    .toSorted((a, b) => b.count - a.count)
    .slice(0, MOST_PER_HAZARD)
    .map(({ path, count }): Row => ({
      risk: `${count} files import ${code(path)}, so a change in its behaviour reaches far`,
      impact: 'MEDIUM',
      mitigation: 'Keep what it exports compatible, and run the whole test suite, not only the new tests.',
      unitIds: idsOf([path]),
    }))

  const testsOf = testFinder(snapshot)
  // A unit that extends an existing test has found one.
  const covered = units
    .filter(({ files }) => files.some(({ intent, path }) => intent === 'test' && snapshot.file(path)))
    .flatMap(({ files }) => files.map(({ path }) => path))
  const untested = paths.filter(
    (path) => !isDatabaseFile(path) && !covered.includes(path) && testsOf(path).length === 0,
  )
  if (untested.length === 0) return shared
  const bare: Row = {
    risk: `No test was found for ${listOf(untested.map(code))}, so a regression there could go unnoticed`,
    impact: 'LOW',
    mitigation: 'Pin today’s behaviour with a test before changing it.',
    unitIds: idsOf(untested),
  }
  return [...shared, bare]
}
