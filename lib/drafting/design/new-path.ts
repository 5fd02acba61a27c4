import { commonest } from '@/lib/drafting/paths'
import type { Snapshot } from '@/lib/repo/snapshot'
import { baseOf, extensionOf, inFolder } from '@/lib/text/paths'

const upperFirst = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1)

const CASES: [RegExp, (words: string[]) => string][] = [
  [/^[A-Z]/, (words) => words.map(upperFirst).join('')],
  [/^[a-z\d]+[A-Z]/, ([first = '', ...others]) => first + others.map(upperFirst).join('')],
  [/^[a-z\d]+_/, (words) => words.join('_')],
  [/^[a-z\d]+-/, (words) => words.join('-')],
]

/** Words as one file name, in the letter case that the neighbours use. */
export function namedLike(words: string[], neighbours: string[], extension: string): string {
  const used = commonest(neighbours.flatMap((path) => CASES.filter(([pattern]) => pattern.test(baseOf(path)))))
  if (used) return used[1](words)
  if (/^(?:java|kt|cs|php|swift|scala)$/.test(extension)) return words.map(upperFirst).join('')
  return words.join(/^(?:[cm]?[jt]sx?|vue|svelte)$/.test(extension) ? '-' : '_')
}

/** Whether a path can be created: nothing has its name in any letter case, and no file stands where it needs a folder. */
export function isFree(path: string, snapshot: Snapshot): boolean {
  const wanted = path.toLowerCase()
  return !snapshot.files.some((file) => {
    const taken = file.path.toLowerCase()
    return taken === wanted || taken.startsWith(`${wanted}/`) || wanted.startsWith(`${taken}/`)
  })
}

/** A path in `folder` that looks like `neighbours`, which must not be empty. */
export function pathLike(words: string[], folder: string, neighbours: string[]): string {
  const extension = commonest(neighbours.map(extensionOf)) ?? ''
  return inFolder(folder, `${namedLike(words, neighbours, extension)}.${extension}`)
}
