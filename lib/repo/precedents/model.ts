import { evaluate, logistic, type Features, type FeatureTable, type Network } from '@/lib/repo/rank/network'
import { shareOf } from '@/lib/repo/rank/scores'
import { sum } from './request-view'

/** Numbers in lists are rows of `files` and `places`. */
export interface Observation {
  commits: { features: Features; files: number[]; places: number[] }[]
  /** `changes` has, for each file, the share of the additions to this place that changed it. */
  places: { features: Features; changes: Float32Array; holds: number[] }[]
  /** `changes` has, for each other file, the share of this one's commits that changed it. */
  files: { features: Features; changes: Float32Array }[]
}

/** Each network reads the results of those before it. */
export interface PrecedentModel {
  /** How much of its shape a commit shares with the change that is asked for. */
  commit: Network
  /** Whether the change adds to a place. */
  place: Network
  /** Whether it modifies a file. */
  file: Network
}

const VOTERS = 10
const MOST_FILES = 12

function tableOf(rows: readonly Features[]): FeatureTable {
  const names = Object.keys(rows[0] ?? { none: 0 })
  return { names, values: Float32Array.from(rows.flatMap((row) => names.map((name) => row[name] ?? 0))) }
}

export const chancesOf = (network: Network, table: FeatureTable): number[] => evaluate(network, table).map(logistic)

/** Rows by falling value. */
export const orderOf = (values: readonly number[]): number[] =>
  [...values.keys()].sort((a, b) => (values[b] ?? 0) - (values[a] ?? 0))

/** What the closest commits say of one file or place. */
function voting(
  { commits }: Observation,
  likeness: readonly number[],
  of: 'files' | 'places',
): (row: number) => Features {
  const voters = orderOf(likeness).slice(0, VOTERS)
  const weightOf = (voter: number): number => (likeness[voter] ?? 0) ** 2
  const total = sum(voters.map(weightOf))
  const size = shareOf(sum(voters.map((voter) => weightOf(voter) * (commits[voter]?.features.size ?? 0))), total)
  return (row) => {
    const inFavour = voters.filter((voter) => commits[voter]?.[of].includes(row))
    const vote = shareOf(sum(inFavour.map(weightOf)), total)
    return { vote, rootVote: Math.sqrt(vote), closestVoter: likeness[inFavour[0] ?? -1] ?? 0, precedentSize: size }
  }
}

export const commitTable = ({ commits }: Observation): FeatureTable => tableOf(commits.map(({ features }) => features))

export function placeTable(observation: Observation, likeness: readonly number[]): FeatureTable {
  const votes = voting(observation, likeness, 'places')
  return tableOf(observation.places.map(({ features }, row) => ({ ...features, ...votes(row) })))
}

export function fileTable(
  observation: Observation,
  likeness: readonly number[],
  growth: readonly number[],
): FeatureTable {
  const { files, places } = observation
  const votes = voting(observation, likeness, 'files')
  const leads = files.flatMap(({ features: { chance = 0 }, changes }, row) =>
    chance > 0.01 ? { chance, changes, row } : [],
  )
  return tableOf(
    files.map(({ features, changes }, row) => ({
      ...features,
      ...votes(row),
      followsLeads: Math.sqrt(sum(leads.map((lead) => lead.chance * (lead.changes[row] ?? 0)))),
      bringsLeads: Math.sqrt(sum(leads.map((lead) => lead.chance * (changes[lead.row] ?? 0)))),
      followsAddition: Math.sqrt(
        Math.max(0, ...places.map((place, at) => (growth[at] ?? 0) * (place.changes[row] ?? 0))),
      ),
      besideAddition: Math.max(0, ...places.map(({ holds }, at) => (holds.includes(row) ? (growth[at] ?? 0) : 0))),
      addsAnything: Math.max(0, ...growth),
    })),
  )
}

/** The rows to draft: as many of the likeliest as give the best expected F1. This is what sizes a change. */
export function likelyRows(chances: readonly number[]): number[] {
  const order = orderOf(chances).slice(0, MOST_FILES)
  const expected = sum(chances)
  let hits = 0
  const scores = order.map((row, index) => (hits += chances[row] ?? 0) / (index + 1 + expected))
  return order.slice(0, scores.indexOf(Math.max(...scores)) + 1)
}
