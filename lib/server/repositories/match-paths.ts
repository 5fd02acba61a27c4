import { nameOf } from '@/lib/text/paths'
const MOST_PATHS = 12

function holdsInOrder(text: string, letters: string): boolean {
  let at = -1
  for (const letter of letters) {
    at = text.indexOf(letter, at + 1)
    if (at < 0) return false
  }
  return true
}

/** Lower is better. Null is no match. */
function rankOf(path: string, typed: string, words: string[]): number | null {
  const name = nameOf(path)
  if (path === typed) return 0
  if (name === typed) return 1
  if (path.startsWith(typed)) return 2
  if (name.startsWith(typed)) return 3
  if (name.includes(typed)) return 4
  if (path.includes(typed)) return 5
  if (words.every((word) => path.includes(word))) return 6
  return holdsInOrder(path, words.join('')) ? 7 : null
}

/** The paths that best complete what was typed: by their start, their file's name, their parts, then their letters. */
export function matchPaths(paths: readonly string[], text: string): string[] {
  const typed = text
    .trim()
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^\.?\//, '')
  const words = typed.split(/[\s/]+/)
  const matches = paths.flatMap((path) => {
    const rank = rankOf(path.toLowerCase(), typed, words)
    return rank === null ? [] : [{ path, rank }]
  })
  matches.sort((one, other) => one.rank - other.rank || one.path.length - other.path.length)
  return matches.slice(0, MOST_PATHS).map(({ path }) => path)
}
