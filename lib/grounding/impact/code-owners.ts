import { ownersEntries } from '@/lib/engine/reviews/code-owners'
import type { Snapshot } from '@/lib/repo/snapshot'
import { patternsMeet, readPattern } from '@/lib/text/path-pattern'

/** The first that exists is the one in force. */
export const CODE_OWNERS_PLACES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS']

export type OwnersOf = (path: string) => string[]

/** The last rule that fits a path decides, even one that names nobody. */
export function parseCodeOwners(text: string): OwnersOf {
  const rules = ownersEntries(text).map(({ pattern, owners }) => ({ pattern: readPattern(pattern), owners }))
  return (path) => rules.findLast(({ pattern }) => patternsMeet(pattern, path.split('/')))?.owners ?? []
}

export async function readCodeOwners(snapshot: Snapshot): Promise<OwnersOf> {
  const place = CODE_OWNERS_PLACES.find((path) => snapshot.file(path))
  return parseCodeOwners((place && (await snapshot.read(place))) ?? '')
}
