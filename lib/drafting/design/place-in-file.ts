import type { Brief } from '@/lib/drafting/request/brief'
import { symbolsIn } from '@/lib/drafting/request/read-request'
import { sharedCount, stemsOf } from '@/lib/drafting/request/words'
import type { Snapshot } from '@/lib/repo/snapshot'

const ENOUGH_COVER = 0.6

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
  const isTelling = [...stemsOf(name)].some((stem) => asked.has(stem) && !inPath.has(stem))
  const isCovered =
    sharedCount(asked, stemsOf(`${definition} ${lines.join(' ')}`)) >= Math.max(2, asked.size * ENOUGH_COVER)
  return symbolsIn(brief.query).includes(name) || isTelling || isCovered ? definition : null
}
