import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { unitLabel } from '@/lib/engine/artifacts/design'
import { STANDINGS, type FileVerdict } from '@/lib/engine/gates/review'
import type { CheckedUnit } from '@/lib/engine/gates/subject'
import { coveredBy } from '@/lib/grounding/claims/path-tree'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { unitTopic, UNITS_SEARCHED } from '@/lib/grounding/queries'
import type { JudgedFile, Snapshot } from '@/lib/repo/snapshot'
import { servesRequest } from './request-words'

export type Ruling = Pick<FileVerdict, 'standing' | 'reason'> & { byUnit?: true }

const LEADING_FILES = 3

function rulingOf({ standing, reasons }: JudgedFile, exists: boolean): Ruling {
  const said = reasons.join('. ')
  if (standing === 'supported') return { standing, reason: said }
  if (!exists) return { standing, reason: 'New, and neither its name nor its place ties it to the request' }
  if (standing === 'doubtful')
    return { standing, reason: said || 'Little ties it to the request or to the other files' }
  return { standing, reason: 'The request does not point to it, and little ties it to the files that it does point to' }
}

/** By path, the ruling on each judged file. One that the request misses may be found by its unit's own words. */
export function ruleOnFiles(
  snapshot: Snapshot,
  request: string,
  planned: PlannedFile[],
  judged: JudgedFile[],
): Map<string, Ruling> {
  const rulings = new Map(judged.map((file) => [file.path, rulingOf(file, snapshot.file(file.path) !== undefined)]))
  const inDoubt = planned.filter(
    ({ path, exists }) => exists && (rulings.get(path)?.standing ?? 'supported') !== 'supported',
  )
  for (const unit of [...new Set(inDoubt.map((file) => file.unit))].slice(0, UNITS_SEARCHED)) {
    const own = new Set(planned.filter((file) => file.unit === unit).map(({ path }) => path))
    // Line by line, or one sentence about the request would vouch for all else that the unit says.
    const lines = unitTopic(unit, own, snapshot).split('\n')
    const topic = lines.filter((line) => servesRequest(line, request)).join(' ')
    if (topic === '') continue
    const { files } = snapshot.locate(topic, Math.min(own.size, LEADING_FILES) + LEADING_FILES)
    for (const { path, reasons } of files) {
      if (!inDoubt.some((file) => file.unit === unit && file.path === path)) continue
      const reason = `Among the best matches for what ${unitLabel(unit)} says. ${reasons[0]}`
      rulings.set(path, { standing: 'supported', reason, byUnit: true })
    }
  }
  return rulings
}

/** A verdict on each path as it was typed. A folder or a glob takes that of its best file, and a test follows its unit. */
export function fileVerdicts(units: CheckedUnit[], rulings: Map<string, Ruling>, tests: Set<string>): FileVerdict[] {
  const bestOf = (some: Ruling[]): Ruling | undefined =>
    STANDINGS.map((standing) => some.find((ruling) => ruling.standing === standing)).find(Boolean)
  return units.flatMap((unit) => {
    const stated = unit.files.map((file) => {
      const claimed = readClaimedPath(file.path)
      const exact = rulings.get(claimed.path)
      const covers = coveredBy(claimed)
      const ruling = exact ?? bestOf([...rulings].flatMap(([path, each]) => (covers(path) ? each : [])))
      return { file, ruling, isTest: tests.has(claimed.path) }
    })
    const isSound = bestOf(stated.flatMap(({ ruling }) => ruling ?? []))?.standing !== 'stray'
    const ofTest: Ruling = isSound
      ? { standing: 'supported', reason: `A test for ${unitLabel(unit)}` }
      : { standing: 'doubtful', reason: 'A test for files that the request does not point to' }
    return stated.flatMap(({ file, ruling, isTest }) => {
      const { standing, reason } = ruling ?? ofTest
      return ruling || isTest ? { unitId: unit.id, unitLabel: unitLabel(unit), ...file, standing, reason } : []
    })
  })
}
