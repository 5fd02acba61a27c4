import { memberOf, type Newcomer } from '@/lib/drafting/family'
import { isCode } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { isMigration } from '@/lib/engine/assessment/path-roles'
import type { RankedFile } from '@/lib/repo/found'
import {
  WITH_ADDITION,
  type Addition,
  type Forecast,
  type LikelyFile,
  type Precedent,
} from '@/lib/repo/precedents/forecast'
import { placeKey } from '@/lib/repo/precedents/shapes'
import type { Snapshot } from '@/lib/repo/snapshot'
import { code, listOf, lowerFirst, withoutStop } from '@/lib/text/wording'
import type { ChosenFile } from './chosen-file'
import { newFiles } from './new-files'
import { registriesOf } from './new-sibling'

/** What the files are chosen from. */
export interface Sources {
  brief: Brief
  createdAt: string
  /** What the search found, best first. */
  ranked: RankedFile[]
  snapshot: Snapshot
}

/** Fewer past changes show no habit. */
export const MAJORITY = 3
const LIKELY = 0.6
const OFTEN_TOGETHER = 0.2
const MOST_COPIED = 40

export const shortId = (commit: string): string => commit.slice(0, 8)

export function placeOf({ family: { members, nested } }: Newcomer): string {
  return placeKey(memberOf(members[0] ?? '', nested), nested)
}

function toModify(path: string, why: string): ChosenFile {
  return { path, intent: 'modify', role: isCode(path) ? 'core' : 'companion', why }
}

function reasonFor({ path, withAddition, partner }: LikelyFile, forecast: Forecast, { ranked }: Sources): string {
  const [addition] = forecast.additions
  if (addition && withAddition >= WITH_ADDITION)
    return `usually changes when something is added to ${code(addition.folder || '.')}`
  const past = forecast.precedents.filter(({ modified }) => modified.includes(path)).slice(0, 2)
  const found = ranked.find((file) => file.path === path)
  const said = found?.reasons.slice(0, 2).map((reason) => lowerFirst(withoutStop(reason))) ?? []
  const reasons = [
    found && (ranked.indexOf(found) < 5 || past.length === 0) && `matches the request (${said.join('; ')})`,
    past.length > 0 && `is of the kind that ${listOf(past.map(({ commit }) => shortId(commit)))} changed`,
    partner && partner.share >= OFTEN_TOGETHER && `often changes with ${code(partner.path)}`,
  ]
  return reasons.find((reason) => typeof reason === 'string') ?? 'has changed in work like this before'
}

/** An old migration is never edited. */
export function likelyFiles(files: LikelyFile[], forecast: Forecast, sources: Sources): ChosenFile[] {
  return files
    .filter(({ path }) => !isMigration(path))
    .map((file) => toModify(file.path, reasonFor(file, forecast, sources)))
}

export function addedFiles(additions: Addition[], { brief, createdAt, snapshot }: Sources): ChosenFile[] {
  return additions.flatMap((addition) => newFiles(addition, brief, createdAt, snapshot))
}

/** The places that most of these changes added to. */
export function usualAdditions(precedents: Precedent[]): Forecast['additions'] {
  const all = precedents.flatMap(({ additions }) => additions)
  return all
    .filter(({ key }, index) => all.findIndex((other) => other.key === key) === index)
    .map((addition) => ({
      ...addition,
      chance: all.filter(({ key }) => key === addition.key).length / precedents.length,
    }))
    .filter(({ chance }) => chance > 0.5)
}

/** The member that the request asks for, and what adding one takes here. Null if its name is taken. */
export function newcomerFiles(newcomer: Newcomer, forecast: Forecast, sources: Sources): ChosenFile[] | null {
  const { family, words, cited } = newcomer
  const { brief, createdAt, snapshot } = sources
  const own = forecast.additions.find(({ key }) => key === placeOf(newcomer))
  if (!own) return null
  const members = family.members.map((path) => memberOf(path, family.nested))
  const like = cited ?? (members.includes(own.model.member) ? undefined : family.members[0])
  const model = like ? { member: memberOf(like, family.nested), files: [like] } : own.model
  const created = newFiles({ ...own, members, model }, brief, createdAt, snapshot, words)
  if (created.length === 0) return null
  const isOfSibling = (path: string): boolean => members.some((member) => `${path}/`.startsWith(`${member}/`))
  // Files that only share the request's words are about something else: the thing itself is not there yet.
  const usual = [...forecast.files, ...forecast.others].filter(
    ({ path, chance, withAddition }) => !isOfSibling(path) && (withAddition >= WITH_ADDITION || chance >= LIKELY),
  )
  const wiring = [...registriesOf(family, snapshot), ...likelyFiles(usual, forecast, sources)]
  const habits = forecast.precedents.length >= MAJORITY ? usualAdditions(forecast.precedents) : []
  const others = [...forecast.additions, ...habits].filter(
    ({ key }, index, all) => key !== own.key && all.findIndex((other) => other.key === key) === index,
  )
  return [
    ...created,
    ...others.flatMap((addition) => newFiles(addition, brief, createdAt, snapshot, words)),
    ...wiring.map((file) => ({ ...file, needs: created.map(({ path }) => path) })),
  ]
}

/** All of one past change, for this request. */
export function copiedFiles({ commit, modified, additions }: Precedent, sources: Sources): ChosenFile[] {
  const chanceOf = (path: string): number => sources.ranked.find((file) => file.path === path)?.score ?? 0
  const changed = modified
    .filter((path) => !isMigration(path))
    .toSorted((a, b) => chanceOf(b) - chanceOf(a))
    .map((path) => toModify(path, `is of the kind that ${shortId(commit)} changed`))
  return [...addedFiles(additions, sources), ...changed].slice(0, MOST_COPIED)
}
