import type { Corpus } from '@/lib/repo/index/corpus'
import type { Evidence } from '@/lib/repo/rank/evidence'
import { largest, shareOf } from '@/lib/repo/rank/scores'
import { termsOfWord } from '@/lib/text/index-terms'
import { folderOf, nameOf } from '@/lib/text/paths'
import { remembered } from '@/lib/text/remembered'
import { additionsLike } from './additions'
import { findSharedSymbols, type SharedSymbols } from './shared-symbols'

/** How often another file changed in the commits of a planned one. */
interface Company {
  commits: number
  /** The same, with small and recent commits counting for more. */
  weight: number
  /** And with those whose message is like the request counting for more. */
  alike: number
}

/** One file of a design, with all that ties it to other files. */
export interface Anchor {
  path: string
  /** -1 for a file that is yet to be made. */
  file: number
  /** Its own commits or, for a new file, those that added one like it. */
  commits: readonly number[]
  weight: number
  company: ReadonlyMap<number, Company>
  symbols: ReadonlyMap<number, SharedSymbols>
  imports: ReadonlySet<number>
  importers: ReadonlySet<number>
}

export const TIE_KINDS = [
  'follows',
  'leads',
  'together',
  'togetherAlike',
  'imported',
  'importing',
  'anySymbols',
  'namedSymbols',
  'nearSymbols',
  'definedSymbols',
  'beside',
  'namesake',
] as const

/** Each lies roughly between 0 and 1. */
export type Tie = Record<(typeof TIE_KINDS)[number], number>

const HALF_WEIGHT_AGE = 500
/** Keeps one shared commit from looking like a habit. */
const PRIOR_WEIGHT = 0.5

export const recencyOf = (commit: number): number => 1 / (1 + commit / HALF_WEIGHT_AGE)

const weightOfCommit = ({ timeline }: Corpus, commit: number): number =>
  shareOf(recencyOf(commit), Math.sqrt(timeline.filesOfCommit[commit]?.length ?? 0))

export const weightOfCommits = (corpus: Corpus, commits: readonly number[]): number =>
  commits.reduce((sum, commit) => sum + weightOfCommit(corpus, commit), 0)

/** The words of a module's own name. */
export const nameStemsOf = remembered((module) => termsOfWord(nameOf(module).replace(/[.-]/g, '_')).parts)

/** `text` is the file's content, where it has been read. */
export function anchorOf(evidence: Evidence, path: string, text: string | null): Anchor {
  const { corpus, history } = evidence
  const { timeline, graph } = corpus
  const file = corpus.numberOfPath.get(path) ?? -1
  const commits = timeline.commitsOfFile[file] ?? additionsLike(corpus, path).map(({ commit }) => commit)
  const bestScore = largest(history.commitScores)
  const company = new Map<number, Company>()
  for (const commit of commits) {
    const weight = weightOfCommit(corpus, commit)
    const alike = Math.sqrt(weight) * shareOf(history.commitScores[commit] ?? 0, bestScore) ** 2
    for (const other of timeline.filesOfCommit[commit] ?? []) {
      const sum = company.get(other) ?? { commits: 0, weight: 0, alike: 0 }
      company.set(other, { commits: sum.commits + 1, weight: sum.weight + weight, alike: sum.alike + alike })
    }
  }
  return {
    path,
    file,
    commits,
    weight: weightOfCommits(corpus, commits),
    company,
    symbols: text === null ? new Map() : findSharedSymbols(evidence, file, text),
    imports: new Set(graph.imports[file]),
    importers: new Set(graph.importers[file]),
  }
}

function sharedName({ paths }: Corpus, anchor: Anchor, file: number): number {
  const own = nameStemsOf(paths.modules[file] ?? '')
  const other = nameStemsOf(paths.modules[anchor.file] ?? anchor.path.replace(/\.\w+$/, ''))
  const shared = own.filter((stem) => other.includes(stem))
  const rarity = Math.max(0, ...shared.map((stem) => 2 / Math.log2(3 + (paths.byNameStem.get(stem)?.length ?? 0))))
  return rarity * Math.sqrt(shareOf(shared.length, Math.max(own.length, other.length)))
}

/** How a file is tied to a planned one. `weight` is that of the file's own commits. */
export function tieOf(corpus: Corpus, anchor: Anchor, file: number, weight: number): Tie {
  const company = anchor.company.get(file) ?? { commits: 0, weight: 0, alike: 0 }
  const symbols = anchor.symbols.get(file)
  // What everything imports says little.
  const narrowness = (imported: number): number => 2 / Math.log2(3 + (corpus.graph.importers[imported]?.length ?? 0))
  return {
    follows: Math.sqrt(company.weight / (anchor.weight + PRIOR_WEIGHT)),
    leads: Math.sqrt(company.weight / (weight + PRIOR_WEIGHT)),
    together: Math.log1p(company.weight) / 2,
    togetherAlike: Math.log1p(2 * company.alike),
    imported: anchor.imports.has(file) ? narrowness(file) : 0,
    importing: anchor.importers.has(file) ? narrowness(anchor.file) : 0,
    anySymbols: Math.log1p(symbols?.any ?? 0) / 2,
    namedSymbols: Math.log1p(2 * (symbols?.named ?? 0)) / 2,
    nearSymbols: Math.log1p(4 * (symbols?.near ?? 0)) / 2,
    definedSymbols: Math.log1p(2 * (symbols?.defined ?? 0)) / 2,
    beside: Number(folderOf(anchor.path) === folderOf(corpus.files[file]?.path ?? '')),
    namesake: sharedName(corpus, anchor, file),
  }
}
