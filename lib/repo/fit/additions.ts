import type { Corpus } from '@/lib/repo/index/corpus'
import { extensionOf, folderOf, nameOf } from '@/lib/text/paths'

/** A file that a past commit added. */
export interface Addition {
  commit: number
  path: string
}

/** A commit that adds more moves or imports code, and shows no habit. */
const MOST_ADDED = 15

const known = new WeakMap<Corpus, Map<string, Addition[]>>()

/**
 * The kinds of new file that a path is one of, narrowest first: one of its type in its folder (`db/migrate/*.rb`), and
 * one in a folder beside its own (`middleware/<any>/*.ts`).
 */
export function shapesOf(path: string): string[] {
  const name = extensionOf(path) === '' ? nameOf(path) : `*.${extensionOf(path)}`
  const folder = folderOf(path)
  return folder === '' ? [name] : [`${folder}/${name}`, `${folderOf(folder)}/*/${name}`]
}

/** By shape, the files that history added, newest first. A file that starts a folder is known by the wider shape. */
export function additionsByShape(corpus: Corpus): ReadonlyMap<string, readonly Addition[]> {
  const found = known.get(corpus)
  if (found) return found
  const { summaries } = corpus.messages
  const firstSeen = new Map<string, number>()
  summaries.forEach((summary, commit) => {
    for (const { path } of summary?.changes ?? []) firstSeen.set(folderOf(path), commit)
  })
  const byShape = new Map<string, Addition[]>()
  summaries.forEach((summary, commit) => {
    const added = summary?.changes.filter(({ status }) => status === 'A') ?? []
    if (added.length > MOST_ADDED || corpus.timeline.filesOfCommit[commit]?.length === 0) return
    for (const { path } of added) {
      const [own = '', wider = own] = shapesOf(path)
      const shape = firstSeen.get(folderOf(path)) === commit ? wider : own
      const additions = byShape.get(shape) ?? []
      if (additions.at(-1)?.commit !== commit) additions.push({ commit, path })
      byShape.set(shape, additions)
    }
  })
  known.set(corpus, byShape)
  return byShape
}

/** The past additions that are most like a file which is yet to be made. */
export function additionsLike(corpus: Corpus, path: string): readonly Addition[] {
  const byShape = additionsByShape(corpus)
  return (
    shapesOf(path)
      .map((shape) => byShape.get(shape))
      .find(Boolean) ?? []
  )
}
