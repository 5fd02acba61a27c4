/** A set of paths, a step at a time. `**` stands for any number of steps; `*` and `?` stay within one. */
export type PathPattern = readonly string[]

export const ANY_STEPS = '**'

/** Whether some sequence fits both, where a star stands for any run of items. It never backtracks. */
function overlap(
  one: ArrayLike<string>,
  other: ArrayLike<string>,
  star: string,
  agree: (a: string, b: string) => boolean,
): boolean {
  const width = other.length + 1
  const reached = new Set([0])
  for (const place of reached) {
    const [a, b] = [one[Math.floor(place / width)], other[place % width]]
    if (a === undefined && b === undefined) return true
    if (a === star || b === star) {
      if (a !== undefined) reached.add(place + width)
      if (b !== undefined) reached.add(place + 1)
    } else if (a !== undefined && b !== undefined && agree(a, b)) {
      reached.add(place + width + 1)
    }
  }
  return false
}

function stepsAgree(one: string, other: string): boolean {
  if (one === other || !/[*?]/.test(one + other)) return one === other
  return overlap(one, other, '*', (a, b) => a === b || a === '?' || b === '?')
}

/** Whether some path fits both. A plain path is the pattern of its own steps. */
export function patternsMeet(one: PathPattern, other: PathPattern): boolean {
  return overlap(one, other, ANY_STEPS, stepsAgree)
}

/** Reads a pattern as CODEOWNERS does: like .gitignore, except that `docs/*` stops at the first level and brackets are plain. */
export function readPattern(text: string): PathPattern {
  const steps = text.split('/').filter(Boolean)
  const isAnchored = text.slice(0, -1).includes('/')
  const last = steps.at(-1) ?? ''
  const isFiles = (isAnchored && last === '*') || last.startsWith('*.')
  const below = text.endsWith('/') ? [ANY_STEPS, '*'] : isFiles ? [] : [ANY_STEPS]
  return [...(isAnchored ? [] : [ANY_STEPS]), ...steps, ...below]
}
