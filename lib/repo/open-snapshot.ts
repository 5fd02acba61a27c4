import fitWeights from './fit/weights.json' with { type: 'json' }
import shippedPrecedents from './precedents/weights.json' with { type: 'json' }
import weights from './rank/weights.json' with { type: 'json' }
import { LARGEST_SEARCHED_FILE } from '@/lib/repo/files/searchable'
import { textReader } from '@/lib/repo/files/text-reader'
import { judgeFiles } from '@/lib/repo/fit/judge-files'
import { readAnchors } from '@/lib/repo/fit/read-anchors'
import { viewRequest } from '@/lib/repo/fit/request-view'
import { countCompanions } from '@/lib/repo/history/timeline'
import type { Corpus } from '@/lib/repo/index/corpus'
import type { SnapshotRequest } from '@/lib/repo/index/index-request'
import { forecast, namedPrecedent } from '@/lib/repo/precedents/forecast'
import type { PrecedentModel } from '@/lib/repo/precedents/model'
import { gatherEvidence } from '@/lib/repo/rank/evidence'
import { judge, type Judgement } from '@/lib/repo/rank/judge'
import { findPassage } from '@/lib/repo/rank/passage'
import { locatedFiles, rankedCommits } from '@/lib/repo/rank/results'
import { exactNameKey, looseNameKey } from '@/lib/repo/text/term-keys'
import { isSecretPath } from '@/lib/text/secrets'
import type { Occurrence } from './found'
import { openCorpus } from './open-corpus'
import type { Snapshot } from './snapshot'

const DEFAULT_LIMIT = 10

function definitionsOf({ content, files, isSource }: Corpus, symbol: string): Occurrence[] {
  const definers = [...content.lookUp(exactNameKey(symbol)).items]
  definers.sort((a, b) => (isSource[b] ?? 0) - (isSource[a] ?? 0) || a - b)
  return definers.flatMap((file) => {
    // Two keys that agree rule out a chance collision.
    const confirmed = content.chunksWith(looseNameKey(symbol), file)
    return content
      .chunksWith(exactNameKey(symbol), file)
      .filter((chunk) => confirmed.includes(chunk))
      .map((chunk) => ({ path: files[file]?.path ?? '', line: content.chunkLines[chunk] ?? 1 }))
  })
}

/**
 * Indexes what the cache lacks of a commit and opens it for search. `request.commit` may be any revision.
 * Throws a `GitError` or `RepositoryTooLarge`. The signal covers the opening only.
 */
export async function openSnapshot(
  request: SnapshotRequest,
  precedents: PrecedentModel = shippedPrecedents,
): Promise<Snapshot> {
  const { commit, corpus } = await openCorpus(request)
  return snapshotOf({ gitDir: request.gitDir, commit, corpus, precedents }, [])
}

interface Opened {
  gitDir: string
  commit: string
  corpus: Corpus
  precedents: PrecedentModel
}

function snapshotOf(opened: Opened, folders: readonly string[]): Snapshot {
  const { gitDir, commit, corpus, precedents } = opened
  const { files, graph, timeline } = corpus
  const numberOf = (path: string): number => corpus.numberOfPath.get(path) ?? -1
  const pathOf = (file: number): string => files[file]?.path ?? ''
  const churn = (path: string): number => timeline.commitsOfFile[numberOf(path)]?.length ?? 0

  // Files, history and passages are usually asked for one after the other, with the same query.
  let last: { query: string; judgement: Judgement } | undefined
  function judgementOf(query: string): Judgement {
    if (last?.query !== query) last = { query, judgement: judge(gatherEvidence(corpus, query, folders), weights) }
    return last.judgement
  }

  const readText = textReader(gitDir)
  async function read(path: string): Promise<string | null> {
    const file = files[numberOf(path)]
    if (file === undefined || file.size > LARGEST_SEARCHED_FILE || isSecretPath(path)) return null
    return readText(file.blob)
  }

  const snapshot: Snapshot = {
    commit,
    files,
    folders,
    within: (others = []) => (others.length + folders.length === 0 ? snapshot : snapshotOf(opened, others)),
    historyLength: corpus.commitIds.length,
    file: (path) => files[numberOf(path)],
    read,
    locate: (query, limit = DEFAULT_LIMIT) => locatedFiles(judgementOf(query), limit),
    async passage(path, query, { parse } = { parse: true }) {
      const { terms } = judgementOf(query).evidence.text
      const text = await read(path)
      return text === null ? null : findPassage(path, text, terms, parse)
    },
    async judgeFiles(query, paths) {
      const judgement = judgementOf(query)
      const anchors = await readAnchors(readText, judgement.evidence, paths)
      return judgeFiles(viewRequest(judgement, weights), anchors, fitWeights)
    },
    searchHistory: (query, limit = DEFAULT_LIMIT) => rankedCommits(judgementOf(query), limit),
    forecast: (query, kind) => forecast(judgementOf(query), precedents, kind),
    precedent: (revision, query) => namedPrecedent(gitDir, judgementOf(query), revision),
    definitionsOf: (symbol) => definitionsOf(corpus, symbol),
    importsOf: (path) => graph.imports[numberOf(path)]?.map(pathOf) ?? [],
    importersOf: (path) => graph.importers[numberOf(path)]?.map(pathOf) ?? [],
    changedWith: (path) =>
      [...countCompanions(timeline, numberOf(path))]
        .sort(([fileA, a], [fileB, b]) => b - a || fileA - fileB)
        .map(([file, commits]) => ({ path: pathOf(file), commits, share: commits / churn(path) })),
    churn,
    renamedTo: (path) => files[timeline.movedTo.get(path) ?? -1]?.path ?? null,
  }
  return snapshot
}
