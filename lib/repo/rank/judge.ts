import type { Evidence } from './evidence'
import { fileFeatures } from './file-features'
import { requestFeatures, specificTerms } from './request-features'
import { bestOf } from './scores'
import { type Level, type Model, type Observation, reachVerdict } from './verdict'

export interface Judgement {
  evidence: Evidence
  /** The candidates' file numbers, best first, with each one's chance of being the file to change. */
  ranked: { file: number; chance: number }[]
  ceiling: Level
  belonging: number
  relevantFiles: ReadonlySet<number>
  relevantCommits: ReadonlySet<number>
}

const COMMIT_COVER = 0.6
const MOST_COMMITS = 200

/** How much of the request a file holds. The words must stand together: any long file holds most words somewhere. */
function holdOf({ signals }: Evidence, file: number): number {
  const inText = 0.75 * (signals.chunkCover[file] ?? 0) + 0.25 * (signals.cover[file] ?? 0)
  return Math.max(inText, 0.25 * (signals.mention[file] ?? 0))
}

/** What the model sees, with the file and commit numbers that its positions stand for. */
export function observe(evidence: Evidence): { observation: Observation; files: number[]; commits: number[] } {
  const { candidates, corpus, history, signals } = evidence
  const { cover } = signals
  const listed = new Set(candidates)
  const files = candidates.concat(corpus.searched.filter((file) => cover[file] !== 0 && !listed.has(file)))
  const isSupporting = (commit: number): boolean => (history.commitCover[commit] ?? 0) >= COMMIT_COVER
  const commits = bestOf(history.commitScores, MOST_COMMITS, isSupporting)
  const observation = {
    candidates: fileFeatures(evidence),
    request: requestFeatures(evidence),
    holds: new Float32Array(files.map((file) => holdOf(evidence, file))),
    supportingCommits: commits.length,
    isEmpty: specificTerms(evidence).length === 0,
  }
  return { observation, files, commits }
}

export function judge(evidence: Evidence, model: Model): Judgement {
  const { observation, files, commits } = observe(evidence)
  const { order, chances, ceiling, belonging, matches, commitMatches } = reachVerdict(model, observation)
  return {
    evidence,
    ranked: order.map((position, rank) => ({ file: files[position] ?? 0, chance: chances[rank] ?? 0 })),
    ceiling,
    belonging,
    relevantFiles: new Set(matches.map((position) => files[position] ?? 0)),
    relevantCommits: new Set(commits.slice(0, commitMatches)),
  }
}
