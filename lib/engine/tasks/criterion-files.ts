import type { Unit } from '@/lib/engine/artifacts/design'
import type { TaskFiles } from './task'
import { pathsOf } from './unit-rows'

const FILE_LIST = ' (files: '

export function allFiles(files: TaskFiles): string[] {
  return [...new Set([...files.create, ...files.modify, ...files.delete])]
}

export function baseName(path: string): string {
  return path.split('/').findLast(Boolean) ?? path
}

/** A split criterion ends in "(files: `a`, `b`)", which outranks any file that its wording mentions. */
export function splitFileList(criterion: string): { wording: string; list: string | null } {
  const at = criterion.endsWith('`)') ? criterion.lastIndexOf(`${FILE_LIST}\``) : -1
  if (at === -1) return { wording: criterion, list: null }
  return { wording: criterion.slice(0, at), list: criterion.slice(at + FILE_LIST.length, -1) }
}

export function withFileList(wording: string, paths: string[]): string {
  return `${wording}${FILE_LIST}${paths.map((path) => `\`${path}\``).join(', ')})`
}

/** The criterion with its list of files in step: each path that is gone is replaced, or else left out. */
export function withPathsMoved(criterion: string, renames: Map<string, string | null>): string {
  const { wording, list } = splitFileList(criterion)
  if (list === null) return criterion
  const paths = pathsInList(list).flatMap((path) => (renames.has(path) ? (renames.get(path) ?? []) : path))
  return paths.length === 0 ? wording : withFileList(wording, [...new Set(paths)])
}

function pathsInList(list: string): string[] {
  return list.slice(1, -1).split('`, `')
}

/** Whatever in the text could be a file's name: code spans, and words with a dot or a slash. */
export function mentionsIn(text: string): string[] {
  const spans = [...text.matchAll(/`([^`]+)`/g)].map(([, span = '']) => span)
  const words = text.split(/[\s`"',;:]+/).map((word) => word.replace(/^\(|[).!?]{1,4}$/g, ''))
  return [...spans, ...words.filter((word) => /[./]/.test(word))]
}

export function unitFiles(unit: Unit): TaskFiles {
  return { create: pathsOf(unit, 'create'), modify: pathsOf(unit, 'modify'), delete: pathsOf(unit, 'delete') }
}

/** The files that a criterion names, by path or by the end of one; all of them when it names none. */
export function filesFor(criterion: string, files: TaskFiles): TaskFiles {
  const { wording, list } = splitFileList(criterion)
  const paths = allFiles(files)
  const mentions = new Set(list === null ? mentionsIn(wording) : pathsInList(list))
  const named = new Set(paths.filter((path) => mentions.has(path)))
  for (const path of named) mentions.delete(path)
  for (const path of paths) {
    const parts = path.split('/').filter(Boolean)
    if (parts.some((_, from) => mentions.has(parts.slice(from).join('/')))) named.add(path)
  }
  if (named.size === 0) return files
  const only = (some: string[]): string[] => some.filter((path) => named.has(path))
  return { create: only(files.create), modify: only(files.modify), delete: only(files.delete) }
}
