import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { ANY_STEPS, patternsMeet, readPattern, type PathPattern } from '@/lib/text/path-pattern'

/** Before a pattern, it takes what that fits out of the patterns above it. */
export const EXCEPT = '!'

/** Neither `main.ts` nor `Makefile`, so perhaps a folder that was typed without its slash. */
const MAY_BE_FOLDER = /(?:^|\/)[^A-Z./][^./]*$/

/** All that a planned path may stand for. */
function reachOf(typed: string): PathPattern | null {
  const { kind, path } = readClaimedPath(typed)
  if (kind === 'outside' || kind === 'empty') return null
  // A choice in braces is taken for any, and one that spans folders for any below.
  const [before = '', spanning] = kind === 'glob' ? path.split(/[^/]*\{[^{}]*\/[^{}]*\}/, 2) : [path]
  const steps = (kind === 'glob' ? before.replace(/\{[^{}]*\}/g, '*') : before).split('/').filter(Boolean)
  const isOpen = kind === 'folder' || spanning !== undefined || (kind === 'file' && MAY_BE_FOLDER.test(path))
  return isOpen ? [...steps, ANY_STEPS] : steps
}

/** Whether a pattern takes in all of it: the file itself, or the folder that holds it and everything below. */
function covers(pattern: PathPattern, reach: PathPattern): boolean {
  const wild = reach.findIndex((step) => /[*?]/.test(step))
  if (wild < 0) return patternsMeet(pattern, reach)
  // No name holds this character, so only a wildcard of the pattern can fit it.
  const inside = [...reach.slice(0, wild), '\0']
  return patternsMeet(pattern, inside) && patternsMeet(pattern, [...inside, '\0'])
}

/**
 * Finds, among planned paths, the first that some patterns guard. The last pattern that fits a path decides. A folder
 * or a glob is guarded if it could hold a guarded file, so that naming less exactly is no way round.
 */
export function guardedPathFinder(planned: readonly string[]): (patterns: readonly string[]) => string | undefined {
  const reaches = planned.map((path) => ({ path, reach: reachOf(path) }))
  return (patterns) => {
    const read = patterns.map((text) => {
      const isException = text.startsWith(EXCEPT)
      return { isException, pattern: readPattern(isException ? text.slice(1) : text) }
    })
    const isGuarded = (reach: PathPattern): boolean =>
      read.findLast(({ isException, pattern }) => (isException ? covers : patternsMeet)(pattern, reach))
        ?.isException === false
    return reaches.find(({ reach }) => reach && isGuarded(reach))?.path
  }
}
