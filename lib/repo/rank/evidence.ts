import type { Corpus } from '@/lib/repo/index/corpus'
import { liesIn } from '@/lib/text/paths'
import { type HistoryEvidence, weighHistory } from './history-signals'
import { inLocalWording } from './local-wording'
import { type NameEvidence, weighNames } from './name-signals'
import { type NeighbourSignals, weighNeighbours } from './neighbour-signals'
import { parseQuery, type Query } from './query'
import { add, bestOf, type Scores, shareOf } from './scores'
import { type TextEvidence, weighText } from './text-signals'

type DirectSignals = TextEvidence['signals'] & NameEvidence['signals'] & HistoryEvidence['signals']
export type Signals = DirectSignals & NeighbourSignals
export type Signal = keyof Signals

/** Everything that one query finds in one corpus, before any fitted weight is applied. */
export interface Evidence {
  corpus: Corpus
  /** Files outside these have no signal, and commits that changed none inside have no score. Empty for all. */
  folders: readonly string[]
  query: Query
  text: TextEvidence
  names: NameEvidence
  history: HistoryEvidence
  signals: Signals
  /** A rough score for every file, which picks the candidates. */
  standing: Scores
  /** The files worth scoring in full. */
  candidates: number[]
}

const STANDING_WEIGHTS: [keyof DirectSignals, number][] = [
  ['proseText', 1],
  ['codeText', 0.3],
  ['cover', 0.8],
  ['titleCover', 0.8],
  ['chunk', 1.2],
  ['phrase', 0.5],
  ['bestNamePart', 0.4],
  ['defines', 0.5],
  ['fileName', 0.5],
  ['folder', 0.4],
  ['pastWords', 0.8],
  ['recentSimilar', 0.5],
]
const SOURCE_CANDIDATES = 40
const CANDIDATES_PER_OTHER_GROUP = 5
/** A file that stands out on one of these is a candidate whatever its standing. */
const SPECIALIST_SIGNALS: Signal[] = [
  'mention',
  'defines',
  'titleDefines',
  'titleFileName',
  'titleChunk',
  'rareWords',
  'titlePastWords',
  'recentSimilar',
  'importedByLead',
  'changesWithLead',
  'changesWithTest',
  'namesake',
]
const CANDIDATES_PER_SPECIALIST = 3

function roughStanding({ files, isSource, searched }: Corpus, signals: DirectSignals): Scores {
  const standing = new Float32Array(files.length)
  for (const [name, weight] of STANDING_WEIGHTS) {
    const scores = signals[name]
    // Long tests and docs outscore any source file, so source sets the scale unless it has next to nothing.
    let scale = 0
    for (let file = 0; file < scores.length; file++) {
      const score = (scores[file] ?? 0) / (isSource[file] === 1 ? 1 : 3)
      if (score > scale) scale = score
    }
    const factor = shareOf(weight, scale)
    for (let file = 0; file < scores.length; file++) add(standing, file, factor * (scores[file] ?? 0))
  }
  const { mention } = signals
  const ofSearched = new Float32Array(files.length)
  for (const file of searched) ofSearched[file] = (standing[file] ?? 0) + (mention[file] ?? 0)
  return ofSearched
}

/** Copies of the scores, with nothing for those that are not kept. */
function keeping<Named extends Record<string, Scores>>(named: Named, isKept: readonly boolean[] | null): Named {
  if (isKept === null) return named
  const kept = Object.entries(named).map(([name, all]) => [name, all.map((score, at) => (isKept[at] ? score : 0))])
  return Object.fromEntries(kept) as Named
}

export function gatherEvidence(corpus: Corpus, request: string, folders: readonly string[] = []): Evidence {
  const files = folders.length > 0 ? corpus.files.map(({ path }) => liesIn(folders, path)) : null
  const commits = files && corpus.timeline.filesOfCommit.map((changed) => changed.some((file) => files[file]))
  const query = parseQuery(inLocalWording(corpus, request))
  const { commitScores, ...ofHistory } = weighHistory(corpus, query)
  const history = { ...ofHistory, ...keeping({ commitScores }, commits) }
  const text = weighText(corpus, query, history.commonness)
  const names = weighNames(corpus, query)
  const direct = keeping({ ...text.signals, ...names.signals, ...history.signals }, files)
  const standing = roughStanding(corpus, direct)
  const signals = { ...direct, ...keeping(weighNeighbours(corpus, standing), files) }

  const isSource = (file: number): boolean => corpus.isSource[file] === 1
  const candidates = new Set([
    ...bestOf(standing, SOURCE_CANDIDATES, isSource),
    ...SPECIALIST_SIGNALS.flatMap((name) => bestOf(signals[name], CANDIDATES_PER_SPECIALIST, isSource)),
    ...['test', 'docs', 'config'].flatMap((group) =>
      bestOf(standing, CANDIDATES_PER_OTHER_GROUP, (file) => corpus.files[file]?.group === group),
    ),
  ])
  return { corpus, folders, query, text, names, history, signals, standing, candidates: [...candidates] }
}
