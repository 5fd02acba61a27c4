import type { Evidence } from './evidence'
import { fileFeatures } from './file-features'
import { requestFeatures, specificTerms } from './request-features'
import { bestOf, largest } from './scores'
import { ceilingOf, type Level, type Model, MOST_MATCHES, rankCandidates } from './verdict'

export interface Judgement {
  evidence: Evidence
  /** The candidates' file numbers, best first, with each one's chance of being the file to change. */
  ranked: { file: number; chance: number }[]
  ceiling: Level
  relevantFiles: ReadonlySet<number>
  relevantCommits: ReadonlySet<number>
}

/** A file among the first few is a match with this much of the best file's hold on the request... */
const LEADER_SHARE = 0.45
/** ...and any other file with this much. */
const FOLLOWER_SHARE = 0.85
const LEADERS = 5
const NAMED_OUTRIGHT = 0.7
const COMMIT_COVER = 0.6
const MOST_COMMITS = 200

/** The files that hold enough of the request to be matches, if the request as a whole is trusted. Best first. */
export function supportingFiles({ signals, corpus }: Evidence, ranked: readonly number[]): number[] {
  // The words must stand together: any long file holds most words somewhere.
  const hold = signals.chunkCover.map((cover, file) => 0.75 * cover + 0.25 * (signals.cover[file] ?? 0))
  const leaders = ranked.slice(0, LEADERS)
  const best = Math.max(0, ...leaders.map((file) => hold[file] ?? 0), largest(hold) * 0.8)
  const holds = (file: number, share: number): boolean =>
    (best > 0 && (hold[file] ?? 0) >= best * share) || (signals.mention[file] ?? 0) >= NAMED_OUTRIGHT
  const followers = [...ranked, ...corpus.searched].filter((file) => holds(file, FOLLOWER_SHARE))
  return [...new Set([...leaders.filter((file) => holds(file, LEADER_SHARE)), ...followers])]
}

/** The commits whose messages hold enough of the request to be matches. Best first. */
export function supportingCommits({ history }: Evidence): number[] {
  return bestOf(history.commitScores, MOST_COMMITS, (commit) => (history.commitCover[commit] ?? 0) >= COMMIT_COVER)
}

export function judge(evidence: Evidence, model: Model): Judgement {
  const ranking = rankCandidates(model.rank, fileFeatures(evidence), requestFeatures(evidence))
  const files = ranking.order.map((index) => evidence.candidates[index] ?? 0)
  const ceiling = specificTerms(evidence).length === 0 ? 'LOW' : ceilingOf(model, ranking)
  return {
    evidence,
    ranked: files.map((file, rank) => ({ file, chance: ranking.chances[rank] ?? 0 })),
    ceiling,
    relevantFiles: new Set(supportingFiles(evidence, files).slice(0, MOST_MATCHES[ceiling])),
    relevantCommits: new Set(supportingCommits(evidence).slice(0, MOST_MATCHES[ceiling])),
  }
}
