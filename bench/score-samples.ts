import { type Level, levelOf, type Model, reachVerdict } from '@/lib/repo/rank/verdict'
import { fitModel } from './fit-model'
import { grouped } from './random'
import type { Sample } from './sample'

export interface Outcome {
  sample: Sample
  /** Each gold file's place in the ranking, from 0, or -1. */
  places: number[]
  /** By files alone, and by the better of files and history, as a gate takes it. */
  level: Level
  combinedLevel: Level
}

export function scoreSamples(model: Model, samples: readonly Sample[]): Outcome[] {
  return samples.map((sample) => {
    const { order, matches, commitMatches } = reachVerdict(model, sample.observation)
    return {
      sample,
      places: sample.gold.map((row) => order.indexOf(row)),
      level: levelOf(matches.length),
      combinedLevel: levelOf(Math.max(matches.length, commitMatches)),
    }
  })
}

/** Deals the repositories into at most `count` folds, largest first. */
function foldsOf(samples: readonly Sample[], count: number): Set<string>[] {
  const repos = [...grouped(samples, ({ repo }) => repo)].sort(([, a], [, b]) => b.length - a.length)
  const folds = Array.from({ length: Math.min(count, repos.length) }, () => new Set<string>())
  repos.forEach(([repo], index) => folds[index % folds.length]?.add(repo))
  return folds
}

/** Scores each fold of repositories with a model that saw neither those repositories nor any request of theirs. */
export function scoreOnOthers(
  samples: readonly Sample[],
  foldCount: number,
  report: (line: string) => void,
): Outcome[] {
  const folds = foldsOf(samples, foldCount)
  if (folds.length < 2)
    throw new Error('Fitting on the others needs two repositories or more. Add --shipped to use the shipped weights.')
  return folds.flatMap((fold, index) => {
    report(`Fitting ${index + 1} of ${folds.length}`)
    const model = fitModel(samples.filter(({ repo, origin }) => !fold.has(repo) && !fold.has(origin)))
    return scoreSamples(
      model,
      samples.filter(({ repo }) => fold.has(repo)),
    )
  })
}
