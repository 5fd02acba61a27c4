import { readClaimedPath, type ClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { unitLabel, type FileIntent, type UnitFile } from '@/lib/engine/artifacts/design'
import type { Claim } from '@/lib/engine/gates/evidence'
import type { CheckedUnit } from '@/lib/engine/gates/subject'
import type { Check } from '@/lib/grounding/check'
import { countOf } from '@/lib/text/wording'
import { nearestPathFinder, type NearPath } from './nearest-paths'
import { coveredBy, type PathTree } from './path-tree'

/** The units that one depends on, directly or through others. A cycle ends the walk. */
function prerequisitesOf(unit: CheckedUnit, units: CheckedUnit[]): CheckedUnit[] {
  const byId = new Map(units.map((other) => [other.id, other]))
  const reached = new Set([unit])
  for (const { dependsOn } of reached) {
    for (const id of dependsOn) reached.add(byId.get(id) ?? unit)
  }
  reached.delete(unit)
  return [...reached]
}

export interface ClaimGround {
  now: PathTree
  /** The paths when the last gate was first passed. */
  baseline: PathTree | null
  completed: Check['completed']
  renamedTo: (path: string) => string | null
}

interface Ruling extends Pick<Claim, 'status' | 'reason'> {
  offers: { to: UnitFile | null; why: string }[]
}

/** One claim, with all that is needed to rule on it. */
interface Hearing extends ClaimGround {
  claimed: ClaimedPath
  intent: FileIntent
  nearest: () => NearPath[]
  /** The first unit to claim this path with one of these intents: of this one and its prerequisites, or of all. */
  claimant: (among: 'earlier' | 'all', intents: FileIntent[], path?: ClaimedPath) => CheckedUnit | undefined
}

const NO_FOLDER = 'is a file, a link or a submodule, and no folder of this repository'

const holds = (reason: string): Ruling => ({ status: 'holds', reason, offers: [] })
const fulfilled = (reason: string): Ruling => ({ status: 'fulfilled', reason, offers: [] })

function refuted(reason: string, offers: Ruling['offers'] = []): Ruling {
  return { status: 'refuted', reason, offers: [...offers, { to: null, why: 'The unit does not need it' }] }
}

function offersOf(near: NearPath[], intent: FileIntent): Ruling['offers'] {
  return near.map(({ path, why }) => ({ to: { path, intent }, why }))
}

function describeExisting({ claimed }: Hearing, files: string[]): string {
  if (files[0] === claimed.path) return 'It exists.'
  return `It ${claimed.kind === 'glob' ? 'matches' : 'holds'} ${countOf(files.length, 'file')}.`
}

function typedAgain({ kind, path }: ClaimedPath): string {
  return kind === 'folder' ? `${path}/` : path
}

function ruleOnNew(hearing: Hearing): Ruling {
  const { claimed, now, baseline, claimant } = hearing
  const existing = now.expand(claimed)
  const isCleared = (path: string): boolean => claimant('earlier', ['delete'], { kind: 'file', path }) !== undefined
  if (existing.length === 0) {
    const above = now.fileAbove(claimed.path)
    if (above !== null && !isCleared(above))
      return refuted(`${above} ${NO_FOLDER}, so nothing can be created inside it.`)
    return holds('It does not exist yet.')
  }
  if (hearing.intent === 'test') return holds(describeExisting(hearing, existing))
  if (baseline?.expand(claimed).length === 0) return fulfilled('It has been created since the plan was approved.')
  if (existing.every(isCleared)) return holds('It is deleted first, then created again.')
  const reason = existing[0] === claimed.path ? 'It' : claimed.kind === 'glob' ? 'A file that fits it' : 'This folder'
  return refuted(`${reason} already exists, so it cannot be created.`, [
    { to: { path: typedAgain(claimed), intent: 'modify' }, why: 'It is there to change' },
  ])
}

function ruleOnExisting(hearing: Hearing): Ruling {
  const { claimed, intent, now, baseline, claimant } = hearing
  const existing = now.expand(claimed)
  if (existing.length > 0) return holds(describeExisting(hearing, existing))
  if (baseline && baseline.expand(claimed).length > 0 && claimant('all', ['delete'])) {
    return fulfilled('It has been deleted since the plan was approved.')
  }
  const creator = claimant('earlier', ['create', 'test'])
  if (creator) return holds(`${unitLabel(creator)} creates it first.`)

  const stranger = claimant('all', ['create', 'test'])
  if (stranger) {
    const label = unitLabel(stranger)
    return refuted(`${label} creates it, but this unit does not depend on ${label}. Add that dependency and run again.`)
  }
  const asNew = { to: { path: typedAgain(claimed), intent: 'create' as const }, why: 'It is meant to be new' }
  const above = now.fileAbove(claimed.path)
  const absent = claimed.kind === 'glob' ? 'No file fits it.' : 'It does not exist.'
  return refuted(above === null ? absent : `${absent} ${above} ${NO_FOLDER}.`, [
    ...offersOf(hearing.nearest(), intent),
    ...(intent === 'modify' && claimed.kind !== 'glob' && above === null ? [asNew] : []),
  ])
}

function ruleOn(hearing: Hearing): Ruling {
  const { claimed, intent, now } = hearing
  if (claimed.kind === 'empty') return refuted('It names no file. Give a path from the top of the repository.')
  const isNew = intent === 'create' || intent === 'test'
  if (claimed.kind !== 'outside') return isNew ? ruleOnNew(hearing) : ruleOnExisting(hearing)

  const inside = readClaimedPath(claimed.path.replace(/^(?:\.\.\/|\/)+/, ''))
  const fromTop =
    inside.kind === 'file' && isNew && now.expand(inside).length === 0 && now.fileAbove(inside.path) === null
  return refuted(
    'It lies outside the repository. Give a path from the top of the repository.',
    offersOf(
      fromTop ? [{ path: inside.path, why: 'The same path from the top of the repository' }] : hearing.nearest(),
      intent === 'create' && !fromTop ? 'modify' : intent,
    ),
  )
}

/** Rules on each path of each unit. */
export function checkClaims(units: CheckedUnit[], ground: ClaimGround): Claim[] {
  const findNearest = nearestPathFinder(ground.now, ground.renamedTo)
  const done = new Set(ground.completed.map(({ unitId, path }) => `${unitId} ${readClaimedPath(path).path}`))
  const stated = units.flatMap((unit) =>
    unit.files.map((file) => {
      const claimed = readClaimedPath(file.path)
      return { unit, file, claimed, covers: coveredBy(claimed) }
    }),
  )
  const earlier = new Map(units.map((unit) => [unit, new Set([unit, ...prerequisitesOf(unit, units)])]))

  return stated.map(({ unit, file, claimed }): Claim => {
    const claimant: Hearing['claimant'] = (among, intents, path = claimed) => {
      const covers = coveredBy(path)
      return stated.find(
        (other) =>
          intents.includes(other.file.intent) &&
          (among === 'all' || earlier.get(unit)?.has(other.unit)) &&
          (other.covers(path.path) || (other.claimed.kind !== 'outside' && covers(other.claimed.path))),
      )?.unit
    }
    const { offers, ...ruling } = done.has(`${unit.id} ${claimed.path}`)
      ? fulfilled('Its task is done.')
      : ruleOn({ ...ground, claimed, intent: file.intent, claimant, nearest: () => findNearest(claimed) })
    const claim = { unitId: unit.id, path: file.path, intent: file.intent }
    return { ...claim, unitLabel: unitLabel(unit), ...ruling, fixes: offers.map((offer) => ({ ...claim, ...offer })) }
  })
}
