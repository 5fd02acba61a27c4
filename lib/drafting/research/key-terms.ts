import type { Brief } from '@/lib/drafting/request/brief'
import { phrasesOf } from '@/lib/drafting/request/phrases'
import { symbolsIn } from '@/lib/drafting/request/read-request'
import { sharedCount, stemsOf } from '@/lib/text/words'
import { LIMITS } from '@/lib/engine/limits'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Precedent } from './patterns'

const MOST_TERMS = 8

/** The request's own names for things, then the repository's. */
export function keyTermsOf(brief: Brief, precedents: Precedent[], snapshot: Snapshot): string[] {
  const terms = [
    ...phrasesOf(brief.title)
      .filter((phrase) => !/^[a-z]+(?:ing|ed)$/.test(phrase))
      .slice(0, 4),
    ...symbolsIn(brief.query)
      .filter((symbol) => snapshot.definitionsOf(symbol).length > 0)
      .slice(0, 3),
    ...precedents
      .slice(0, 3)
      .flatMap(({ definition }) => definition?.split('.').at(-1) ?? [])
      .filter((name) => sharedCount(stemsOf(name), stemsOf(brief.title)) > 0 && /.[_A-Z]/.test(name)),
  ]
  const byLowerCase = new Map(terms.map((term) => [term.toLowerCase(), term]))
  return [...byLowerCase.values()].filter((term) => term.length <= LIMITS.titleCharacters).slice(0, MOST_TERMS)
}
