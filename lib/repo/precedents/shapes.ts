import type { FileChange } from '@/lib/repo/git/read-commits'
import type { Corpus } from '@/lib/repo/index/corpus'
import { extensionOf, folderOf, nameOf } from '@/lib/text/paths'

/** Where things of one kind are kept: as files of one extension in a folder, or as a folder each. */
export interface Place {
  key: string
  folder: string
  isNested: boolean
  /** The paths of its files or folders. */
  members: string[]
}

/** One thing that a commit made. */
export interface Made {
  place: Place
  /** The file, or the folder that holds `files`. */
  member: string
  files: number[]
}

/** What a commit did, in terms of today's files. Tests are left out: they follow from the code. */
export interface Shape {
  modified: number[]
  made: Made[]
}

/** The additions of a whole history. Commits are numbered from the newest. */
export interface Shapes {
  shapeOf: (commit: number) => Shape
  /** For a commit that is not indexed, and stands in time just before `position`. */
  shapeOfChanges: (changes: readonly FileChange[], position: number) => Shape
  places: ReadonlyMap<string, Place>
  /** The commits that added to a place, newest first. */
  additionsTo: (place: Place) => readonly number[]
  filesBelow: (folder: string) => readonly number[]
}

export const placeKey = (member: string, isNested: boolean): string =>
  `${folderOf(member)}/*${isNested ? '/' : `.${extensionOf(member)}`}`

/** Outermost first. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path)
  return folder === '' ? [] : [...foldersAbove(folder), folder]
}

/** As migrations are, whatever the tool. */
export function isNumbered({ members }: Place): boolean {
  return (
    members.filter((member) => /^(?:V|Version|m)?\d{2}|^V?\d+[_-]/.test(nameOf(member))).length * 2 > members.length
  )
}

function push<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}

function findShapes({ files, isSource, messages, numberOfPath, timeline }: Corpus): Shapes {
  const fileAt = (path: string): number => numberOfPath.get(path) ?? timeline.movedTo.get(path) ?? -1
  const addedBy = (changes: readonly FileChange[]): number[] =>
    changes.flatMap(({ status, path }) => (status === 'A' && fileAt(path) >= 0 ? fileAt(path) : []))
  const births = new Map<number, number>()
  messages.summaries.forEach((summary, commit) => {
    for (const file of addedBy(summary?.changes ?? [])) births.set(file, commit)
  })

  const below = new Map<string, number[]>()
  const places = new Map<string, Place>()
  const enrol = (member: string, isNested: boolean): void => {
    const key = placeKey(member, isNested)
    const place = places.get(key) ?? { key, folder: folderOf(member), isNested, members: [] }
    places.set(key, place)
    if (place.members.at(-1) !== member) place.members.push(member)
  }
  files.forEach(({ path }, file) => {
    for (const folder of foldersAbove(path)) {
      push(below, folder, file)
      if (isSource[file]) enrol(folder, true)
    }
    if (isSource[file]) enrol(path, false)
  })

  function shapeFrom(touched: readonly number[], added: readonly number[], position: number): Shape {
    const isFresh = (file: number): boolean => added.includes(file) || (births.get(file) ?? Infinity) < position
    const made = new Map<string, Made>()
    for (const file of added.filter((each) => isSource[each])) {
      const path = files[file]?.path ?? ''
      const folder = foldersAbove(path).find((each) => below.get(each)?.every(isFresh))
      const member = folder ?? path
      const place = places.get(placeKey(member, folder !== undefined))
      if (place) made.set(member, { place, member, files: [...(made.get(member)?.files ?? []), file] })
    }
    const modified = touched.filter(
      (file) => !added.includes(file) && files[file]?.searchable && files[file].group !== 'test',
    )
    return { modified, made: [...made.values()] }
  }

  const shapes = new Map<number, Shape>()
  function shapeOf(commit: number): Shape {
    // The first commit brought in everything, which is no habit.
    const touched = commit === messages.summaries.length - 1 ? [] : (timeline.filesOfCommit[commit] ?? [])
    const added = touched.filter((file) => births.get(file) === commit)
    const shape = shapes.get(commit) ?? shapeFrom(touched, added, commit)
    shapes.set(commit, shape)
    return shape
  }

  const additions = new Map<Place, number[]>()
  for (const commit of [...new Set(births.values())].sort((a, b) => a - b)) {
    for (const place of new Set(shapeOf(commit).made.map((made) => made.place))) push(additions, place, commit)
  }
  return {
    shapeOf,
    shapeOfChanges: (changes, position) =>
      shapeFrom([...new Set(changes.map(({ path }) => fileAt(path)))], addedBy(changes), position),
    places,
    additionsTo: (place) => additions.get(place) ?? [],
    filesBelow: (folder) => below.get(folder) ?? [],
  }
}

const known = new WeakMap<Corpus, Shapes>()

export function shapesOf(corpus: Corpus): Shapes {
  const shapes = known.get(corpus) ?? findShapes(corpus)
  known.set(corpus, shapes)
  return shapes
}
