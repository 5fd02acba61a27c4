import type { Brief } from '@/lib/drafting/request/brief'
import { symbolsIn } from '@/lib/drafting/request/read-request'
import type { RankedFile } from '@/lib/repo/found'
import type { Snapshot } from '@/lib/repo/snapshot'
import { code } from '@/lib/text/wording'
import { sharedCount, stemsOf } from '@/lib/text/words'
import type { ChosenFile } from './chosen-file'

const ENOUGH_COVER = 0.6
/** A constructor lists every option, and so matches requests about any of them. */
const CONSTRUCTOR = /^(?:__init__|__construct|constructor|initialize|new|New)$/

/** The best files, as far as they define a name in the request's headline. */
export function definingFiles(ranked: RankedFile[], { title }: Brief, snapshot: Snapshot): ChosenFile[] {
  const definers = ranked.slice(0, 3).flatMap(({ path }): ChosenFile[] => {
    const symbol = symbolsIn(title).find((name) => snapshot.definitionsOf(name).some((place) => place.path === path))
    return symbol
      ? [{ path, intent: 'modify', role: 'core', why: `defines ${code(symbol)}, which the request names` }]
      : []
  })
  return definers[0]?.path === ranked[0]?.path ? definers : []
}

/** The function or class to start from. Null unless the request bears it out: a wrong name misleads more than none. */
export async function definitionToChange(path: string, brief: Brief, snapshot: Snapshot): Promise<string | null> {
  const named = symbolsIn(brief.title).find((symbol) =>
    snapshot.definitionsOf(symbol).some((place) => place.path === path),
  )
  if (named) return named
  const passage = await snapshot.passage(path, brief.query)
  if (!passage?.definition) return null

  const { definition, lines } = passage
  const name = definition.split(/\.|::/).at(-1) ?? definition
  const asked = stemsOf(brief.title)
  const inPath = stemsOf(path)
  const own = stemsOf(name)
  // One word of a long name is chance: `hasNamePrefix` is not where an error's prefix is set.
  const isTelling =
    [...own].some((stem) => asked.has(stem) && !inPath.has(stem)) &&
    sharedCount(own, asked) >= Math.min(2, own.size / 2)
  const isCovered =
    !CONSTRUCTOR.test(name) &&
    sharedCount(asked, stemsOf(`${definition} ${lines.join(' ')}`)) >= Math.max(2, asked.size * ENOUGH_COVER)
  return symbolsIn(brief.query).includes(name) || isTelling || isCovered ? definition : null
}
