import type { Located } from '@/lib/repo/found'
import { evaluate, logistic, singleRow, softmax, type Features, type FeatureTable, type Network } from './network'
import { isBriefAndPlaced } from './request-features'
import { largest } from './scores'

/** Everything that is fitted. `npm run bench -- fit` writes the shipped one. */
export interface Model {
  /** Scores a candidate file. */
  rank: Network
  /** The log-odds that a request is about this repository. */
  belongs: Network
  /** The log-odds that, if so, a file that will change is among the first five. */
  found: Network
}

export type Level = Located['confidence']

/** All that the model sees of one request in one repository. */
export interface Observation {
  candidates: FeatureTable
  request: Features
  /** How much of the request each candidate holds, from 0 to 1, and then each other file that holds any. */
  holds: Float32Array
  /** How many commits hold enough of the request to be matches. */
  supportingCommits: number
  /** True if the request has no word that says what it is about. */
  isEmpty: boolean
}

export interface Ranking {
  /** Positions among the candidates, best first. */
  order: number[]
  /** In that order, each candidate's chance of being the file to change. */
  chances: number[]
  /** What the two judgements of the request see. */
  features: FeatureTable
}

export interface Verdict extends Ranking {
  /** The most that the matches of this request may amount to. */
  ceiling: Level
  /** The chance that the request is about this repository. */
  belonging: number
  /** The relevant files, as positions in `holds`. */
  matches: number[]
  commitMatches: number
}

const BELONGS_FOR_MEDIUM = 0.55
const BELONGS_IF_PLACED = 0.4
const BELONGS_FOR_HIGH = 0.9
const FOUND_FOR_HIGH = 0.83
/** So many files, each with nearly the best hold on the request, are all matches although no order can be known. */
const CROWD = 10
/** If they hold this much of it, and its very phrases occur, that is evidence enough. */
const CROWD_HOLD = 0.6
const MOST_MATCHES: Record<Level, number> = { LOW: 0, MEDIUM: 2, HIGH: Infinity }

const LEADERS = 5
/** A leading file is a match with this much of the best hold on the request, and any other file with the second. */
const LEADER_SHARE = 0.4
const FOLLOWER_SHARE = 0.95
/** A file this likely to change needs only some hold. */
const LIKELY = 0.2

const FEATURES_OF_LEADERS = [
  'coverItself',
  'titleCoverItself',
  'chunkCoverItself',
  'titleChunkCoverItself',
  'titleDefinesItself',
  'nameInTitle',
  'standing',
  'similarCommits',
  'phrase',
  'chunk',
  'rareWordsItself',
  'pastWords',
  'isTest',
  'isSideCode',
  'isConfig',
  'isDocs',
]

export function rankCandidates(network: Network, { candidates, request }: Observation): Ranking {
  const unordered = softmax(evaluate(network, candidates))
  const order = [...unordered.keys()].sort((a, b) => (unordered[b] ?? 0) - (unordered[a] ?? 0))
  const chances = order.map((row) => unordered[row] ?? 0)
  const massOf = (count: number): number => chances.slice(0, count).reduce((sum, chance) => sum + chance, 0)
  const features: Features = { ...request, firstChance: massOf(1), fiveChance: massOf(5), tenChance: massOf(10) }
  const { names, values } = candidates
  for (const name of FEATURES_OF_LEADERS) {
    const column = names.indexOf(name)
    const weighted = (sum: number, chance: number, row: number): number =>
      sum + chance * (values[row * names.length + column] ?? 0)
    features[`leading.${name}`] = unordered.reduce(weighted, 0)
  }
  return { order, chances, features: singleRow(features) }
}

const chanceBy = (network: Network, { features }: Ranking): number => logistic(evaluate(network, features)[0] ?? 0)

function ceilingOf({ found }: Model, { holds, request }: Observation, ranking: Ranking, belonging: number): Level {
  if (belonging < (isBriefAndPlaced(request) ? BELONGS_IF_PLACED : BELONGS_FOR_MEDIUM)) return 'LOW'
  const best = largest(holds)
  const isCrowded = holds.filter((hold) => hold > best * FOLLOWER_SHARE).length >= CROWD
  if (isCrowded && best >= CROWD_HOLD && request.knownPhrases === 1) return 'HIGH'
  return belonging >= BELONGS_FOR_HIGH && (isCrowded || chanceBy(found, ranking) >= FOUND_FOR_HIGH) ? 'HIGH' : 'MEDIUM'
}

/** The files that hold enough of the request to be matches if the request is trusted, best first. */
function supportingFiles(holds: Float32Array, { order, chances }: Ranking): number[] {
  const holdOf = (position: number): number => holds[position] ?? 0
  const best = largest(holds)
  const shareNeeded = (rank: number): number =>
    (chances[rank] ?? 0) >= LIKELY ? 0 : rank < LEADERS ? LEADER_SHARE : FOLLOWER_SHARE
  const supporting = order.filter((position, rank) => holdOf(position) > best * shareNeeded(rank))
  for (let position = order.length; position < holds.length; position++) {
    if (holdOf(position) > best * FOLLOWER_SHARE) supporting.push(position)
  }
  return supporting
}

/** Decides the order of the candidates, and which files and how many commits count as matches. */
export function reachVerdict(model: Model, observation: Observation): Verdict {
  const ranking = rankCandidates(model.rank, observation)
  const belonging = observation.isEmpty ? 0 : chanceBy(model.belongs, ranking)
  const ceiling = ceilingOf(model, observation, ranking, belonging)
  return {
    ...ranking,
    ceiling,
    belonging,
    matches: supportingFiles(observation.holds, ranking).slice(0, MOST_MATCHES[ceiling]),
    commitMatches: Math.min(observation.supportingCommits, MOST_MATCHES[ceiling]),
  }
}

export const levelOf = (matches: number): Level => (matches >= 3 ? 'HIGH' : matches >= 1 ? 'MEDIUM' : 'LOW')
