import { nameOf } from '@/lib/repo/files/language'
import { countCompanions } from '@/lib/repo/history/timeline'
import type { Corpus } from '@/lib/repo/index/corpus'
import { add, bestOf, emptyScores, raise, type Scores } from './scores'

const NEIGHBOUR_SIGNALS = ['importedByLead', 'importsLead', 'changesWithLead', 'namesake', 'usedByTest'] as const

export type NeighbourSignals = Record<(typeof NEIGHBOUR_SIGNALS)[number], Scores>

const LEADS = 6
const TEST_AFFIX = /^tests?_|[._-]?(?:tests?|spec)$/g

/** Passes the standing of the leading files on to the files tied to them by imports, history or name. */
export function weighNeighbours(corpus: Corpus, standing: Scores): NeighbourSignals {
  const { files, graph, isSource, paths, timeline } = corpus
  const signals = emptyScores(NEIGHBOUR_SIGNALS, files.length)
  const sources = bestOf(standing, LEADS, (file) => isSource[file] === 1)
  const others = bestOf(standing, LEADS, (file) => isSource[file] === 0)

  for (const leads of [sources, others]) {
    for (const lead of leads) {
      const strength = ((standing[lead] ?? 0) / (standing[leads[0] ?? 0] ?? 1)) ** 3
      const imported = graph.imports[lead] ?? []
      const importers = graph.importers[lead] ?? []
      for (const file of imported) {
        // What everything imports says little.
        const value = strength / Math.log2(1 + (graph.importers[file]?.length ?? 1))
        add(leads === sources ? signals.importedByLead : signals.usedByTest, file, value)
      }
      for (const file of importers) add(signals.importsLead, file, strength / Math.log2(1 + importers.length))

      const commits = (timeline.commitsOfFile[lead]?.length ?? 0) + 3
      const byHistory = leads === sources ? signals.changesWithLead : signals.usedByTest
      for (const [file, count] of countCompanions(timeline, lead)) add(byHistory, file, (strength * count) / commits)

      const name = nameOf(paths.modules[lead] ?? '').toLowerCase()
      const namesakes = paths.byModuleName.get(name.replace(TEST_AFFIX, '')) ?? []
      for (const file of namesakes)
        if (file !== lead) raise(signals.namesake, file, strength / Math.sqrt(namesakes.length))
    }
  }
  return signals
}
