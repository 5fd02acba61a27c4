import type { Corpus } from '@/lib/repo/index/corpus'
import type { Query } from './query'
import { add, bestOf, emptyScores, largest, raise, rarity, saturate, type Scores, shareOf } from './scores'

const HISTORY_SIGNALS = ['similarCommits', 'recentSimilar', 'closestCommit', 'pastWords', 'titlePastWords'] as const

export interface HistoryEvidence {
  signals: Record<(typeof HISTORY_SIGNALS)[number], Scores>
  /** How like the query each commit's message is. */
  commitScores: Scores
  /** The share of the query that each commit's message holds. */
  commitCover: Scores
  /** For each of the query's terms, how far it is just the way people write here, from 0 to 1. */
  commonness: Scores
  /** By stem, how many messages hold each of the query's terms. */
  holders: ReadonlyMap<string, number>
  /** The share of the query that no message holds. */
  unknownShare: number
  /** The share of the query's phrases that some message holds. */
  knownPhrases: number
}

const SIMILAR_COMMITS = 40
const RECENT_COMMITS = 300
/** Keeps a short history from making its few words look common. */
const PRIOR_COMMITS = 200

/** Compares the query with each commit's message, and with all the messages of each file's commits. */
export function weighHistory({ messages, timeline, files, commitIds }: Corpus, query: Query): HistoryEvidence {
  const signals = emptyScores(HISTORY_SIGNALS, files.length)
  const { commitScores, commitCover } = emptyScores(['commitScores', 'commitCover'], commitIds.length)
  const commonness = new Float32Array(query.terms.length)
  const mentions = new Float32Array(files.length)
  const { pastWords, titlePastWords } = signals
  const lengthOf = (commit: number): number => (messages.lengths[commit] ?? 0) / messages.meanChunkLength
  const holders = new Map<string, number>()
  let total = 0
  let unknown = 0

  query.terms.forEach(({ key, stem, weight, inTitle, kind }, index) => {
    const { items, counts } = messages.lookUp(key)
    const value = weight * rarity(items.length, commitIds.length)
    const share =
      kind === 'joined' ? 0 : weight * (0.25 + rarity(items.length, commitIds.length) / rarity(0, commitIds.length))
    commonness[index] = Math.min(0.6, (2 * items.length) / (commitIds.length + PRIOR_COMMITS))
    holders.set(stem, items.length)
    total += share
    if (items.length === 0) unknown += share
    const isEverywhere = items.length > (commitIds.length + PRIOR_COMMITS) / 5
    const touched: number[] = []
    for (let at = 0; at < items.length; at++) {
      const commit = items[at] ?? 0
      add(commitScores, commit, value * saturate(counts[at] ?? 0, lengthOf(commit)))
      add(commitCover, commit, share)
      if (isEverywhere) continue
      const changed = timeline.filesOfCommit[commit] ?? []
      const part = 1 / Math.sqrt(changed.length)
      for (const file of changed) {
        if (mentions[file] === 0) touched.push(file)
        add(mentions, file, part)
      }
    }
    for (const file of touched) {
      const score = value * saturate(mentions[file] ?? 0, (timeline.commitsOfFile[file]?.length ?? 0) / 30)
      add(pastWords, file, score)
      if (inTitle) add(titlePastWords, file, score)
      mentions[file] = 0
    }
  })

  let knownPhrases = 0
  for (const { key, inTitle, isFiller } of query.phrases) {
    const { items, counts } = messages.lookUp(key)
    const value = rarity(items.length, commitIds.length) * (inTitle ? 1 : 0.4) * (isFiller ? 0.3 : 1)
    for (let at = 0; at < items.length; at++) {
      const commit = items[at] ?? 0
      add(commitScores, commit, value * saturate(counts[at] ?? 0, lengthOf(commit)))
    }
    if (items.length > 0 && !isFiller) knownPhrases++
  }

  const best = largest(commitScores)
  for (const commit of bestOf(commitScores, SIMILAR_COMMITS)) {
    const changed = timeline.filesOfCommit[commit] ?? []
    const likeness = ((commitScores[commit] ?? 0) / best) ** 3 / Math.sqrt(changed.length)
    for (const file of changed) {
      add(signals.similarCommits, file, likeness)
      add(signals.recentSimilar, file, likeness / (1 + (10 * commit) / RECENT_COMMITS))
      raise(signals.closestCommit, file, likeness)
    }
  }
  return {
    signals,
    commitScores,
    commitCover: commitCover.map((cover) => shareOf(cover, total)),
    commonness,
    holders,
    unknownShare: shareOf(unknown, total),
    knownPhrases: shareOf(knownPhrases, query.phrases.filter(({ isFiller }) => !isFiller).length),
  }
}
