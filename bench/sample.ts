import type { Corpus } from '@/lib/repo/index/corpus'
import { gatherEvidence } from '@/lib/repo/rank/evidence'
import { observe } from '@/lib/repo/rank/judge'
import type { Observation } from '@/lib/repo/rank/verdict'
import type { Case } from './cases'
import { rankByBm25 } from './plain-bm25'

/**
 * `whole` is a case as given. `short` is its first line alone, as people type requests. `tiny` is that line
 * against a few dozen of the repository's files. `mixed` pairs it with a repository of any set. `novel` is the
 * first line with one word that is new to the repository.
 */
export type Form = 'whole' | 'short' | 'tiny' | 'mixed' | 'novel'

/** One request, observed in one repository. */
export interface Sample {
  id: string
  set: string
  form: Form
  /** Where it was asked, and where it came from. They differ for an unrelated request. */
  repo: string
  origin: string
  observation: Observation
  /** Each gold file's position among the candidates, or -1. */
  gold: number[]
  /** Each gold file's position in plain BM25's first ten, or -1. */
  bm25Gold: number[]
}

/** A verdict is the same for any number of other files beyond this. */
const OTHER_HOLDS_KEPT = 10

export const isOwn = ({ repo, origin }: Sample): boolean => repo === origin

export function takeSample(corpus: Corpus, asked: Case, where: Pick<Sample, 'set' | 'form' | 'repo'>): Sample {
  const isShort = where.form === 'short' || where.form === 'tiny'
  const query = isShort ? (asked.query.trim().split('\n', 1)[0] ?? '') : asked.query
  const evidence = gatherEvidence(corpus, query)
  const { observation } = observe(evidence)
  const { candidates } = evidence
  const others = observation.holds.slice(candidates.length).sort().slice(-OTHER_HOLDS_KEPT)
  const holds = Float32Array.from([...observation.holds.subarray(0, candidates.length), ...others])
  const gold = asked.repo === where.repo ? asked.gold.map((path) => corpus.numberOfPath.get(path) ?? -1) : []
  const byBm25 = gold.length > 0 && where.form === 'whole' ? rankByBm25(corpus, query, 10) : []
  return {
    ...where,
    id: asked.id,
    origin: asked.repo,
    observation: { ...observation, holds },
    gold: gold.map((file) => candidates.indexOf(file)),
    bm25Gold: gold.map((file) => byBm25.indexOf(file)),
  }
}
