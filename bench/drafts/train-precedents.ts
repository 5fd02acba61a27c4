import { listTree } from '@/lib/repo/git/list-tree'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import type { Corpus } from '@/lib/repo/index/corpus'
import { chancesOf, commitTable, fileTable, placeTable } from '@/lib/repo/precedents/model'
import type { Observation, PrecedentModel } from '@/lib/repo/precedents/model'
import { observe } from '@/lib/repo/precedents/observe'
import { viewRequest } from '@/lib/repo/precedents/request-view'
import { foldersAbove, placeKey, shapesOf } from '@/lib/repo/precedents/shapes'
import { gatherEvidence } from '@/lib/repo/rank/evidence'
import { judge } from '@/lib/repo/rank/judge'
import { logistic } from '@/lib/repo/rank/network'
import weights from '@/lib/repo/rank/weights.json'
import { seeded, shuffled } from '../random'
import { type Example, trainNetwork, type Training } from '../train-network'
import { changeOf, isSource, isUsable, isWideFeature, recentCommits, type PastChange } from './changes'

const COMMIT_TRAINING: Training = { hiddenUnits: 4, epochs: 6, learningRate: 0.01, decay: 1e-3 }
const PLACE_TRAINING: Training = { hiddenUnits: 4, epochs: 8, learningRate: 0.02, decay: 5e-4 }
const FILE_TRAINING: Training = { hiddenUnits: 6, epochs: 8, learningRate: 0.01, decay: 1e-3 }

const RUNS = 6
const RUN_LENGTH = 120
const FEATURES_A_RUN = 10
const OTHERS_A_RUN = 14

/** One change, observed at the commit before it. A label of null is not known, and teaches nothing. */
export interface DraftSample {
  repo: string
  change: PastChange
  observation: Observation
  /** For each commit, the F1 of its files and places against the change's. */
  overlaps: number[]
  grown: boolean[]
  modified: (boolean | null)[]
}

/** Changes to fit on. Those of one run are all asked of the commit before it, which saves opening an index for each. */
export async function mineRuns(repo: string, gitDir: string): Promise<PastChange[]> {
  const commits = await recentCommits(gitDir, 'HEAD', RUNS * RUN_LENGTH)
  const random = seeded(repo)
  const mined: PastChange[] = []
  for (let start = 0; start < commits.length; start += RUN_LENGTH) {
    const run = commits.slice(start, start + RUN_LENGTH)
    const base = await findCommit(gitDir, `${run.at(-1)?.id ?? ''}^`)
    if (base === null) continue
    const existing = new Set((await listTree(gitDir, base)).map(({ path }) => path))
    const usable = shuffled(run.filter(isUsable), random).filter((commit) =>
      changeOf(repo, commit, base).modified.every((path) => existing.has(path) || !isSource(path)),
    )
    // Most commits change one file, and most planned changes several.
    const others = usable.filter((commit) => !isWideFeature(commit) && (commit.changes.length > 2 || random() < 0.4))
    const drawn = [...usable.filter(isWideFeature).slice(0, FEATURES_A_RUN), ...others.slice(0, OTHERS_A_RUN)]
    mined.push(...drawn.map((commit) => changeOf(repo, commit, base)))
  }
  return mined
}

export function sampleOf(change: PastChange, corpus: Corpus): DraftSample {
  const { observation, commits, places, files } = observe(
    viewRequest(judge(gatherEvidence(corpus, change.request), weights)),
  )
  const { filesBelow } = shapesOf(corpus)
  const grown = new Set(
    change.created.filter(isSource).map((path) => {
      const folder = foldersAbove(path).find((each) => filesBelow(each).length === 0)
      return placeKey(folder ?? path, folder !== undefined)
    }),
  )
  const real = new Set([...change.modified, ...grown])
  const pathOf = (file: number): string => corpus.files[file]?.path ?? ''
  const isKnown = (file: number): boolean =>
    !change.isSourceOnly || corpus.isSource[file] === 1 || real.has(pathOf(file))
  return {
    repo: change.repo,
    change,
    observation,
    overlaps: commits.map(({ shape: { modified, made } }) => {
      const own = new Set([...modified.filter(isKnown).map(pathOf), ...made.map(({ place }) => place.key)])
      return (2 * [...own].filter((each) => real.has(each)).length) / (own.size + real.size)
    }),
    grown: places.map(({ key }) => grown.has(key)),
    modified: files.map((file) => (isKnown(file) ? real.has(pathOf(file)) : null)),
  }
}

const towards =
  (labels: readonly (number | boolean | null)[]): Example['slopes'] =>
  (outputs) =>
    outputs.map((output, row) => (labels[row] === null ? 0 : logistic(output) - Number(labels[row])))

/** Written requests are few, and are what people bring. Commit messages only stand in for them. */
const weightOf = ({ change }: DraftSample): number => (change.isSourceOnly ? 3 : 1)

export function trainPrecedents(samples: readonly DraftSample[]): PrecedentModel {
  const fit = (
    training: Training,
    example: (sample: DraftSample, at: number) => Omit<Example, 'weight'>,
  ): PrecedentModel['file'] =>
    trainNetwork(
      samples.map((sample, at) => ({ ...example(sample, at), weight: weightOf(sample) })),
      training,
    )
  const commit = fit(COMMIT_TRAINING, ({ observation, overlaps }) => ({
    table: commitTable(observation),
    slopes: towards(overlaps),
  }))
  const likeness = samples.map(({ observation }) => chancesOf(commit, commitTable(observation)))
  const place = fit(PLACE_TRAINING, ({ observation, grown }, at) => ({
    table: placeTable(observation, likeness[at] ?? []),
    slopes: towards(grown),
  }))
  const file = fit(FILE_TRAINING, ({ observation, modified }, at) => {
    const growth = chancesOf(place, placeTable(observation, likeness[at] ?? []))
    return { table: fileTable(observation, likeness[at] ?? [], growth), slopes: towards(modified) }
  })
  return { commit, place, file }
}
