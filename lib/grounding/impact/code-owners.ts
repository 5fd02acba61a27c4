import picomatch from 'picomatch'
import type { Snapshot } from '@/lib/repo/snapshot'

/** The first that exists is the one in force. */
const PLACES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS']
const SECTION = /^\^?\[[^\]]+\](?:\[\d+\])?(?:\s|$)/

export type OwnersOf = (path: string) => string[]

/** Patterns read as in .gitignore, except that `docs/*` stops at the first level and brackets are plain. */
function matcherOf(pattern: string): (path: string) => boolean {
  const anchored = pattern.slice(0, -1).includes('/')
  const body = pattern.replace(/^\/|\/$/g, '').replace(/[[\]()!+@|{}]/g, '\\$&')
  if (body === '') return () => true
  const glob = anchored ? body : `**/${body}`
  const inside = `${glob}/**/*`
  const globs = pattern.endsWith('/') ? [inside] : anchored && pattern.endsWith('/*') ? [glob] : [glob, inside]
  return picomatch(globs, { dot: true, noextglob: true })
}

/** The last rule that fits a path decides, even one that names nobody. */
export function parseCodeOwners(text: string): OwnersOf {
  const rules = text.split('\n').flatMap((line) => {
    const content = line.replace(/(^|\s)#.*/, '').trim()
    if (content === '' || SECTION.test(content)) return []
    const [pattern = '', ...owners] = content.split(/(?<!\\)\s+/)
    return [{ fits: matcherOf(pattern.replace(/\\([ #])/g, '$1')), owners }]
  })
  return (path) => rules.findLast(({ fits }) => fits(path))?.owners ?? []
}

export async function readCodeOwners(snapshot: Snapshot): Promise<OwnersOf> {
  const place = PLACES.find((path) => snapshot.file(path))
  return parseCodeOwners((place && (await snapshot.read(place))) ?? '')
}
