import { countCompanions } from '@/lib/repo/history/timeline'
import type { Corpus } from '@/lib/repo/index/corpus'
import { nameOf } from '@/lib/text/paths'
import { add, bestOf, emptyScores, raise, type Scores } from './scores'

export const NEIGHBOUR_SIGNALS = [
  'importedByLead',
  'importsLead',
  'changesWithLead',
  'followsLead',
  'namesake',
  'importedByTest',
  'changesWithTest',
  'changesWithDocs',
  'namesakeOfTest',
] as const

export type NeighbourSignals = Record<(typeof NEIGHBOUR_SIGNALS)[number], Scores>

const TEST_AFFIX = /^tests?_|[._-]?(?:tests?|spec)$/g
/** Keeps one shared commit from looking like a habit. */
const PRIOR_COMMITS = 3

/** Passes the standing of the leading files on to the files tied to them by imports, history or name. */
export function weighNeighbours(corpus: Corpus, standing: Scores): NeighbourSignals {
  const { files, graph, paths, timeline } = corpus
  const signals = emptyScores(NEIGHBOUR_SIGNALS, files.length)
  const churnOf = (file: number): number => (timeline.commitsOfFile[file]?.length ?? 0) + PRIOR_COMMITS

  function forLeads(group: string, count: number, passOn: (lead: number, strength: number) => void): void {
    const leads = bestOf(standing, count, (file) => files[file]?.group === group)
    for (const lead of leads) passOn(lead, ((standing[lead] ?? 0) / (standing[leads[0] ?? 0] ?? 1)) ** 4)
  }
  function toImports(scores: Scores, lead: number, strength: number): void {
    // What everything imports says little.
    for (const file of graph.imports[lead] ?? []) {
      add(scores, file, strength / Math.log2(1 + (graph.importers[file]?.length ?? 1)))
    }
  }
  function toCompanions(scores: Scores, lead: number, strength: number, reverse?: Scores): void {
    for (const [file, count] of countCompanions(timeline, lead)) {
      add(scores, file, (strength * count) / churnOf(lead))
      if (reverse) raise(reverse, file, (strength * count) / churnOf(file))
    }
  }
  function toNamesakes(scores: Scores, lead: number, strength: number): void {
    const name = nameOf(paths.modules[lead] ?? '').toLowerCase()
    const namesakes = paths.modulesNamed(name.replace(TEST_AFFIX, ''))
    for (const { file } of namesakes) if (file !== lead) raise(scores, file, strength / Math.sqrt(namesakes.length))
  }

  forLeads('source', 6, (lead, strength) => {
    toImports(signals.importedByLead, lead, strength)
    toCompanions(signals.changesWithLead, lead, strength, signals.followsLead)
    toNamesakes(signals.namesake, lead, strength)
    const importers = graph.importers[lead] ?? []
    for (const file of importers) add(signals.importsLead, file, strength / Math.log2(1 + importers.length))
  })
  // A report often reads like a test or a page of docs, and those lead to the code behind them.
  forLeads('test', 12, (lead, strength) => {
    toImports(signals.importedByTest, lead, strength)
    toCompanions(signals.changesWithTest, lead, strength)
    toNamesakes(signals.namesakeOfTest, lead, strength)
  })
  forLeads('docs', 6, (lead, strength) => toCompanions(signals.changesWithDocs, lead, strength))
  return signals
}
