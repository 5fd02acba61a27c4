import { isCode } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { isSideCode } from '@/lib/repo/files/classify'
import type { RankedFile } from '@/lib/repo/found'
import type { Snapshot } from '@/lib/repo/snapshot'
import { baseOf } from '@/lib/text/paths'
import { sharedCount, stemsOf } from '@/lib/text/words'
import type { ChosenFile } from './chosen-file'

const MOST_CRITERIA = 12
/** How likely a file must be for a criterion: less if the criterion holds the file's name. */
const LEAST_CHANCE = 0.5
const LEAST_CHANCE_IF_NAMED = 0.1

/**
 * The file that a criterion is about, where that is clear. Each is searched alone: beside the request's title, every
 * criterion leads to the same file. `candidates` are the request's own, so that a criterion that names no file cannot stray.
 */
export function criterionHomes(brief: Brief, candidates: RankedFile[], snapshot: Snapshot): ChosenFile[] {
  const homes: ChosenFile[] = []
  // A fault has one cause, whatever its criteria say.
  if (brief.criteria.length <= 1 || brief.kind === 'fix') return homes
  const related = new Set(candidates.map(({ path }) => path))
  for (const criterion of brief.criteria.slice(0, MOST_CRITERIA)) {
    // "Exports are streamed" does not name `stream.go`.
    const asked = stemsOf(criterion.replace(/\b(?:is|are) \w+ed\b/g, ''))
    const found = snapshot
      .locate(criterion)
      .groups.source.filter(({ path, relevant }) => relevant && isCode(path) && !isSideCode(path))
    const named = found.find(({ path, score }) => {
      const name = stemsOf(baseOf(path))
      return score >= LEAST_CHANCE_IF_NAMED && name.size > 0 && sharedCount(name, asked) === name.size
    })
    const home = named ?? found.find(({ path, score }) => score >= LEAST_CHANCE && related.has(path))
    const why = 'is what one of the success criteria is about'
    if (home) homes.push({ path: home.path, intent: 'modify', role: 'core', why, criteria: [criterion] })
  }
  return homes
}
