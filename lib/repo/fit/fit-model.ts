import type { FileGroup } from '@/lib/repo/found'
import { evaluate, logistic, singleRow, type Features, type FeatureTable, type Network } from '@/lib/repo/rank/network'
import { shareOf } from '@/lib/repo/rank/scores'
import type { Fit, Standing } from '@/lib/repo/snapshot'

/** Everything that is fitted. `npm run bench -- designs --write` writes the shipped one. */
export interface FitModel {
  /** The log-odds that a planned file belongs in the change. */
  file: Network
  /** The same, given that the rest of the design is right. */
  amongRight: Network
  /** The log-odds that the design as a whole is the change that was asked for. */
  design: Network
  /** The log-odds that an unplanned file has been left out. */
  omission: Network
}

/** All that the model sees of one design for one request. */
export interface DesignObservation {
  /** A row for each planned file that exists. */
  planned: FeatureTable
  /** A row for each file that may have been left out. */
  candidates: FeatureTable
  design: Features
  /** The chance that the request is about this repository at all. */
  belonging: number
}

const UNSUPPORTED_BELOW = 0.25
const SUPPORTED_FROM = 0.5
const STRAY_BELOW = 0.05
const STRAY_AMONG_RIGHT_BELOW = 0.5
const POOR_BELOW = 0.2
const GOOD_FROM = 0.85
/** Files always rank somehow, so a design can copy the ranking of a request that has nothing to do with the code. */
const FOREIGN_BELOW = 0.03
export const BELONGING_FOR_GOOD = 0.2
const LEAST_OMISSION = 0.003
export const LIKELY_OMISSION = 0.2

export const chancesBy = (network: Network, table: FeatureTable): number[] => evaluate(network, table).map(logistic)

/** Each planned file's standing, given its chance. */
export function standingsOf(model: FitModel, { planned }: DesignObservation, chances: readonly number[]): Standing[] {
  return chancesBy(model.amongRight, planned).map((amongRight, row) => {
    const chance = chances[row] ?? 0
    if (amongRight < STRAY_AMONG_RIGHT_BELOW || chance < STRAY_BELOW) return 'stray'
    return chance < SUPPORTED_FROM ? 'doubtful' : 'supported'
  })
}

/** What the judgement of the whole sees, given each planned file's chance. */
export function designFeatures({ design }: DesignObservation, chances: readonly number[]): FeatureTable {
  const mean = (measure: (chance: number) => number): number =>
    shareOf(
      chances.reduce((sum, chance) => sum + measure(chance), 0),
      chances.length,
    )
  const odds = (chance: number): number => Math.log((chance + 0.01) / (1.01 - chance)) / 4
  return singleRow({
    ...design,
    bestFile: odds(Math.max(0, ...chances)),
    meanFile: mean(odds),
    strays: mean((chance) => Number(chance < UNSUPPORTED_BELOW)),
  })
}

export function chanceOfFit(model: FitModel, observation: DesignObservation, chances: readonly number[]): number {
  return chancesBy(model.design, designFeatures(observation, chances))[0] ?? 0
}

export function fitOf(chance: number, { belonging }: DesignObservation): Fit {
  if (chance < POOR_BELOW || belonging < FOREIGN_BELOW) return 'poor'
  return chance >= GOOD_FROM && belonging >= BELONGING_FOR_GOOD ? 'good' : 'doubtful'
}

/** The candidates' rows with their chances, likeliest first. Docs come last: code is what a design most needs. */
export function likeliestOmissions(
  model: FitModel,
  { candidates }: DesignObservation,
  groups: readonly FileGroup[],
): { row: number; chance: number }[] {
  const isDocs = (row: number): number => Number(groups[row] === 'docs')
  return chancesBy(model.omission, candidates)
    .map((chance, row) => ({ row, chance }))
    .filter(({ row, chance }) => chance >= (groups[row] === 'source' ? LEAST_OMISSION : LIKELY_OMISSION))
    .sort((a, b) => isDocs(a.row) - isDocs(b.row) || b.chance - a.chance)
}
