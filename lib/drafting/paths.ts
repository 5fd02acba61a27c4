import { languageNameOf } from '@/lib/text/languages'
import type { Snapshot } from '@/lib/repo/snapshot'
import { folderOf } from '@/lib/text/paths'

/** Whether a file holds logic, as styles, translations and documents do not. */
export function isCode(path: string): boolean {
  return languageNameOf(path) !== undefined || /\.(?:vue|svelte|h|sh|lua|m|fs|zig|hs|clj|erl)$/.test(path)
}

/** Examples, fixtures and other people's code say little about the project itself. */
export function isAside(path: string): boolean {
  return /(?:^|\/)(?:examples?(?!\/.*\.(?:java|kt)$)|samples?|demos?|playground|fixtures?|__fixtures__|testdata|tests?|__tests__|vendor|third[_-]party|deps|node_modules|templates?-[\w-]+|benchmarks?|fuzz|docs?)\//i.test(
    path,
  )
}

/** How many leading folders two paths share. */
export function nearness(path: string, other: string): number {
  const folders = path.split('/').slice(0, -1)
  const others = other.split('/').slice(0, -1)
  const parting = folders.findIndex((folder, index) => folder !== others[index])
  return parting < 0 ? folders.length : parting
}

export function commonest<Item>(items: Item[]): Item | undefined {
  const counts = new Map<Item, number>()
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1)
  return [...counts].toSorted((a, b) => b[1] - a[1])[0]?.[0]
}

export function sourcePaths(snapshot: Snapshot): string[] {
  return snapshot.files
    .filter(({ path, group, searchable }) => group === 'source' && searchable && isCode(path) && !isAside(path))
    .map(({ path }) => path)
}

export function mainLanguage(snapshot: Snapshot): string | undefined {
  return commonest(sourcePaths(snapshot).flatMap((path) => languageNameOf(path) ?? []))
}

/** The source files that import a file. */
export function dependentsOf(path: string, snapshot: Snapshot): string[] {
  // Go imports a package, which says little about one file among many.
  const mates = path.endsWith('.go') ? sourcePaths(snapshot).filter((other) => folderOf(other) === folderOf(path)) : []
  if (mates.length > 2) return []
  return snapshot.importersOf(path).filter((importer) => snapshot.file(importer)?.group === 'source')
}
