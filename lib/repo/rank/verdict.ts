import type { Located } from '../snapshot'
import type { Features } from './file-features'
import { evaluate, logistic, type Network, softmax } from './network'
import { rankingFeatures } from './request-features'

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

export interface Ranking {
  /** Positions in the list of candidates, best first. */
  order: number[]
  /** In that order, each candidate's chance of being the file to change. */
  chances: number[]
  /** What the two judgements see. */
  features: Features
}

/** Below this chance of belonging, nothing counts as a match. */
const BELONGS_FOR_MEDIUM = 0.5
const BELONGS_FOR_HIGH = 0.8
const FOUND_FOR_HIGH = 0.8

export function rankCandidates(network: Network, rows: readonly Features[], request: Features): Ranking {
  const unordered = softmax(rows.map((row) => evaluate(network, row)))
  const order = [...rows.keys()].sort((a, b) => (unordered[b] ?? 0) - (unordered[a] ?? 0))
  const chances = order.map((index) => unordered[index] ?? 0)
  const ranked = order.map((index) => rows[index] ?? {})
  return { order, chances, features: { ...request, ...rankingFeatures(ranked, chances) } }
}

/** The most that the matches of this request may amount to. */
export function ceilingOf({ belongs, found }: Model, { features }: Ranking): Level {
  const belonging = logistic(evaluate(belongs, features))
  if (belonging < BELONGS_FOR_MEDIUM) return 'LOW'
  return belonging >= BELONGS_FOR_HIGH && logistic(evaluate(found, features)) >= FOUND_FOR_HIGH ? 'HIGH' : 'MEDIUM'
}

export const MOST_MATCHES: Record<Level, number> = { LOW: 0, MEDIUM: 2, HIGH: Infinity }

export const levelOf = (matches: number): Level => (matches >= 3 ? 'HIGH' : matches >= 1 ? 'MEDIUM' : 'LOW')
