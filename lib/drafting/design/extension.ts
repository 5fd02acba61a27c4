import type { Brief } from '@/lib/drafting/request/brief'
import { sharedCount, stemsOf } from '@/lib/text/words'
import { MOST_PRECEDENTS, type Forecast, type Precedent } from '@/lib/repo/precedents/forecast'
import type { Snapshot } from '@/lib/repo/snapshot'

/** A longer request names enough of the code for the search to lead. */
const SHORT_REQUEST = 300
const ACTOR = /^(?:let|allow|enable) (?:an? |the )?\S+ (?:to )?/i
const TARGET = /\S (?:to|on|in|into) (.+?)(?:[,;:]| \(| (?:that|which|so|when|if|with|to|for|by|as) |$)/i
const AGREEING = 2
const MAJORITY = 3

/**
 * For "Add X to Y", what the last additions to Y had in common. The words of X are left out of the search: X is not there
 * yet, so they lead to other features. Null where the request has another form, or those additions do not agree.
 */
export function extensionForecast(brief: Brief, whole: Forecast, snapshot: Snapshot): Forecast | null {
  if (brief.kind !== 'addition' || brief.query.length > SHORT_REQUEST) return null
  const [, target = ''] = TARGET.exec(brief.title.replace(ACTOR, '')) ?? []
  if (stemsOf(target).size === 0) return null
  const forecast = snapshot.forecast(`Add to ${target}`, { isAddition: true })
  const candidates = [...forecast.files, ...forecast.others]
  const [lead] = candidates
  const isTwin = (path: string): boolean => isTwinOf(path, lead?.path ?? '', target)
  // A commit that changed a twin as well was about what the two share, and shows less of the target.
  const precedents = forecast.precedents
    .filter(({ modified }) => modified.includes(lead?.path ?? ''))
    .toSorted((a, b) => Number(a.modified.some(isTwin)) - Number(b.modified.some(isTwin)))
    .slice(0, MOST_PRECEDENTS)
  // Where the whole request does not point at that place at all, the phrase was no place in the code.
  if (precedents.length < MAJORITY || ![...whole.files, ...whole.others].some(({ path }) => path === lead?.path))
    return null

  const countOf = (did: (precedent: Precedent) => boolean): number => precedents.filter(did).length
  const files = candidates.filter(
    ({ path }) => countOf(({ modified }) => modified.includes(path)) >= AGREEING && !isTwin(path),
  )
  const usual = precedents
    .flatMap(({ additions }) => additions)
    .filter(({ key }, index, all) => all.findIndex((other) => other.key === key) === index)
    .map((addition) => ({
      ...addition,
      chance: countOf(({ additions }) => additions.some(({ key }) => key === addition.key)) / precedents.length,
    }))
    .filter(({ key, chance }) => chance > 0.5 && !whole.additions.some((other) => other.key === key))
  return {
    precedents,
    additions: [...whole.additions, ...usual],
    files,
    others: [...whole.files, ...candidates].filter(
      ({ path }, index, all) =>
        !files.some((file) => file.path === path) && all.findIndex((other) => other.path === path) === index,
    ),
  }
}

/** Whether a path is the lead's counterpart for another thing than the target: `issue/list.go` beside `pr/list.go`. */
function isTwinOf(path: string, lead: string, target: string): boolean {
  const [steps, own] = [path.split('/'), lead.split('/')]
  const [differing = '', ...more] = own.filter((step, index) => step !== steps[index])
  const isFolder = steps.length === own.length && steps.at(-1) === own.at(-1)
  return isFolder && more.length === 0 && sharedCount(stemsOf(differing), stemsOf(target)) > 0
}
