import { findCommit } from '@/lib/repo/git/resolve-commit'
import { readCommits } from '@/lib/repo/git/read-commits'
import type { Judgement } from '@/lib/repo/rank/judge'
import { mappedOnto, recencyOf } from './candidate-commits'
import { chancesOf, commitTable, fileTable, likelyRows, orderOf, placeTable, type PrecedentModel } from './model'
import { observe, type Kind } from './observe'
import { viewRequest, type RequestView } from './request-view'
import { isNumbered, type Made, type Place, type Shape } from './shapes'

/** One more thing of a kind that the repository has. */
export interface Addition extends Place {
  isNumbered: boolean
  /** The member to model it on, with the source files that it began with. */
  model: { member: string; files: string[] }
}

/** A past change, mapped onto a request and onto today's files. */
export interface Precedent {
  commit: string
  subject: string
  /** ISO 8601. */
  date: string
  modified: string[]
  additions: Addition[]
}

export interface LikelyFile {
  path: string
  chance: number
  /** The share of past additions of the likeliest new kind that changed this file too. */
  withAddition: number
  /** The drafted file that it most often changes with. */
  partner: { path: string; share: number } | null
}

/** What history expects a request to change. */
export interface Forecast {
  /** The closest first. `likeness` is the expected F1 of its files against the change's. */
  precedents: (Precedent & { likeness: number })[]
  additions: (Addition & { chance: number })[]
  /** As many as the change is likely to need, the likeliest first. */
  files: LikelyFile[]
  /** The next likeliest, and any that go with the likeliest addition. */
  others: LikelyFile[]
}

/** A file goes with a new member if this share of the earlier members brought a change to it. */
export const WITH_ADDITION = 0.3
export const MOST_PRECEDENTS = 5
const LEAST_LIKENESS = 0.15
/** Below this, fewer than one drafted new file in three is wanted. */
const LEAST_ADDITION_CHANCE = 0.35
const MOST_ADDITIONS = 3
const LIKELY_ALONE = 0.5
const MOST_OTHERS = 8

function additionOf({ corpus }: RequestView, { place, member, files }: Made): Addition {
  const paths = files.map((file) => corpus.files[file]?.path ?? '')
  return { ...place, isNumbered: isNumbered(place), model: { member, files: paths } }
}

function precedentOf(view: RequestView, commit: string, subject: string, time: number, shape: Shape): Precedent {
  return {
    commit,
    subject,
    date: new Date(Math.min(time * 1000, Date.UTC(9999, 0))).toISOString(),
    modified: shape.modified.map((file) => view.corpus.files[file]?.path ?? ''),
    // Several new things of one kind show one habit.
    additions: shape.made
      .filter(({ place }, index) => shape.made.findIndex((other) => other.place === place) === index)
      .map((made) => additionOf(view, made)),
  }
}

/** What the closest commit made in a place, else the newest, else any member. */
function modelIn({ corpus, shapes }: RequestView, place: Place, closest: readonly Shape[]): Made {
  const recent = shapes.additionsTo(place).slice(0, 1).map(shapes.shapeOf)
  const member = place.members.at(-1) ?? ''
  const files = place.isNested ? shapes.filesBelow(member) : [corpus.numberOfPath.get(member) ?? -1]
  return (
    [...closest, ...recent].flatMap(({ made }) => made).find((made) => made.place === place) ?? {
      place,
      member,
      files: files.filter((file) => corpus.isSource[file]),
    }
  )
}

/** `kind` names its place by key. Of additions, twice as many precedents are given, for the caller to choose from. */
export function forecast(judgement: Judgement, model: PrecedentModel, kind: Kind<string> = {}): Forecast {
  const view = viewRequest(judgement)
  const { corpus } = view
  const known = view.shapes.places.get(kind.place ?? '')
  const { observation, commits, places, files } = observe(view, { ...kind, place: known })
  const likeness = chancesOf(model.commit, commitTable(observation))
  const growth = chancesOf(model.place, placeTable(observation, likeness)).map((chance, row) =>
    places[row] === known ? 1 : chance,
  )
  const chances = chancesOf(model.file, fileTable(observation, likeness, growth))

  // Among additions to one place, the newer show today's way of adding to it.
  const closeness = commits.map(({ commit }, row) => (likeness[row] ?? 0) * (known ? recencyOf(commit) : 1))
  const closest = orderOf(closeness).flatMap((row) => {
    const found = commits[row]
    return found ? { ...found, likeness: likeness[row] ?? 0 } : []
  })
  const shapes = closest.map(({ shape }) => shape)
  const isHabit = (place?: Place): boolean =>
    place !== undefined && (place === known || (place.members.length > 1 && view.shapes.additionsTo(place).length > 0))
  const grown = orderOf(growth)
    .filter((row) => (growth[row] ?? 0) >= LEAST_ADDITION_CHANCE && isHabit(places[row]))
    .slice(0, MOST_ADDITIONS)
  // The weights expect a history. Without one, nothing says that a change is wide.
  const rows = likelyRows(chances).filter(
    (row, rank) => rank === 0 || commits.length > 0 || (chances[row] ?? 0) >= LIKELY_ALONE,
  )
  const pathAt = (row: number): string => corpus.files[files[row] ?? -1]?.path ?? ''
  const likelyFile = (row: number): LikelyFile => {
    const shares = rows.map((other) => observation.files[other]?.changes[row] ?? 0)
    const [at = 0] = orderOf(shares)
    return {
      path: pathAt(row),
      chance: chances[row] ?? 0,
      withAddition: observation.places[grown[0] ?? -1]?.changes[row] ?? 0,
      partner: shares[at] ? { path: pathAt(rows[at] ?? -1), share: shares[at] } : null,
    }
  }
  return {
    precedents: closest
      .filter((each) => known !== undefined || each.likeness >= LEAST_LIKENESS)
      .slice(0, kind.isAddition ? 2 * MOST_PRECEDENTS : MOST_PRECEDENTS)
      .map(({ commit, shape, likeness: own }) => {
        const { subject = '', time = 0 } = corpus.messages.summaries[commit] ?? {}
        return { ...precedentOf(view, corpus.commitIds[commit] ?? '', subject, time, shape), likeness: own }
      }),
    additions: grown.flatMap((row) => {
      const place = places[row]
      return place ? { ...additionOf(view, modelIn(view, place, shapes)), chance: growth[row] ?? 0 } : []
    }),
    files: rows.map(likelyFile),
    others: orderOf(chances)
      .slice(rows.length)
      .map(likelyFile)
      .filter(({ withAddition }, rank) => rank < MOST_OTHERS || withAddition >= WITH_ADDITION),
  }
}

/** A commit that someone named, or null if there is none. A merge stands for all that it brought in. */
export async function namedPrecedent(
  gitDir: string,
  judgement: Judgement,
  revision: string,
): Promise<Precedent | null> {
  const id = await findCommit(gitDir, revision)
  const [record] = await readCommits(gitDir, id ? [id] : [], undefined, { withMerges: true })
  if (!record) return null
  const view = viewRequest(judgement)
  const { commitIds, messages } = view.corpus
  const older = messages.summaries.findIndex((summary) => (summary?.time ?? 0) <= record.time)
  const position = [commitIds.indexOf(record.id), older, commitIds.length].find((at) => at >= 0) ?? 0
  const [subject = ''] = record.message.split('\n', 1)
  const shape = mappedOnto(view, subject, view.shapes.shapeOfChanges(record.changes, position))
  return precedentOf(view, record.id, subject, record.time, shape)
}
