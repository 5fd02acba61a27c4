import { groupOf, isPublishedPlan } from '@/lib/repo/files/classify'
import { languageOf } from '@/lib/repo/files/language'
import type { RepoFile } from '@/lib/repo/found'
import type { TreeEntry } from '@/lib/repo/git/list-tree'
import { buildTimeline, type Timeline } from '@/lib/repo/history/timeline'
import { buildImportGraph, type ImportGraph } from '@/lib/repo/outline/import-graph'
import type { Collection } from './collection'
import { indexCommits, type CommitSummary } from './index-commits'
import { indexFiles, type FileSummary } from './index-files'
import type { SnapshotRequest } from './index-request'
import { buildPathIndex, type PathIndex } from './path-index'

/** All that is known of one commit. Files are numbered in the tree's order, commits from the newest. */
export interface Corpus {
  files: readonly RepoFile[]
  numberOfPath: ReadonlyMap<string, number>
  /** The files that a search can return. */
  searched: readonly number[]
  /** 1 for each searched source file. */
  isSource: Uint8Array
  content: Collection<FileSummary>
  paths: PathIndex
  graph: ImportGraph
  commitIds: readonly string[]
  messages: Collection<CommitSummary>
  timeline: Timeline
}

type Tree = Omit<Corpus, 'commitIds' | 'messages' | 'timeline'>

async function indexTree(request: SnapshotRequest, entries: readonly TreeEntry[]): Promise<Tree> {
  const typed = entries.map(({ path, blob, kind }) => ({
    path,
    blob,
    language: kind === 'file' ? languageOf(path) : 'opaque',
  }))
  const content = await indexFiles(
    request,
    typed.map(({ path, blob, language }) => ({
      blob,
      language: language === 'opaque' || isPublishedPlan(path) ? null : language,
    })),
  )
  const files = typed.map(({ path, blob, language }, file): RepoFile => {
    const summary = content.summaries[file]
    const searchable = Array.isArray(summary?.specifiers)
    return { path, blob, size: summary?.size ?? 0, group: groupOf(path, language), searchable }
  })
  const paths = files.map(({ path }) => path)
  const isSearched = (file: number): boolean => files[file]?.searchable === true
  return {
    files,
    numberOfPath: new Map(paths.map((path, file) => [path, file])),
    searched: [...files.keys()].filter(isSearched),
    isSource: Uint8Array.from(files, ({ group, searchable }) => Number(searchable && group === 'source')),
    content,
    paths: buildPathIndex(paths, isSearched),
    graph: buildImportGraph(
      typed.map(({ path, language }, file) => ({
        path,
        language,
        specifiers: content.summaries[file]?.specifiers ?? [],
        aliases: content.summaries[file]?.aliases,
      })),
    ),
  }
}

/** Brings the index up to date for these files and commits. git reads history while the files are indexed. */
export async function buildCorpus(
  request: SnapshotRequest,
  entries: readonly TreeEntry[],
  listedCommits: Promise<readonly string[]>,
): Promise<Corpus> {
  const { onProgress } = request
  // The two steps overlap, but are reported one after the other.
  let filesAreDone = false
  let reportHistory: (() => void) | undefined
  const historyRequest: SnapshotRequest = {
    ...request,
    onProgress(progress) {
      reportHistory = (): void => onProgress?.(progress)
      if (filesAreDone) reportHistory()
    },
  }
  const [history, tree] = await Promise.all([
    listedCommits.then(async (commitIds) => ({ commitIds, messages: await indexCommits(historyRequest, commitIds) })),
    indexTree(request, entries).then((indexed) => {
      filesAreDone = true
      reportHistory?.()
      return indexed
    }),
  ])
  return { ...tree, ...history, timeline: buildTimeline(history.messages.summaries, tree.numberOfPath) }
}
