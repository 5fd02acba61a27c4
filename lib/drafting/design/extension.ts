import { isCode } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { sharedCount, stemsOf } from '@/lib/text/words'
import { MOST_PRECEDENTS, type Forecast, type LikelyFile, type Precedent } from '@/lib/repo/precedents/forecast'
import type { Snapshot } from '@/lib/repo/snapshot'
import { MAJORITY, usualAdditions } from './from-precedent'

/** A longer request names enough of the code for the search to lead. */
const SHORT_REQUEST = 300
const ACTOR = /^(?:let|allow|enable) (?:an? |the )?\S+ (?:to )?/i
const TARGET = /\S (?:to|on|in|into) (.+?)(?:[,;:]| \(| (?:that|which|so|when|if|with|to|for|by|as) |$)/i
const ENTERING = /^(?:set|add|give|attach|enter) an? /i
const SETTING = /\b(?:(?:user )?(?:setting|preference)|config(?:uration)? option)$/i
const AGREEING = 2
const USUAL = 2 / 3

const isShortAddition = ({ kind, query }: Brief): boolean => kind === 'addition' && query.length <= SHORT_REQUEST

/** The Y of "Add X to Y". */
function targetOf(brief: Brief): string {
  return isShortAddition(brief) ? (TARGET.exec(brief.title.replace(ACTOR, ''))?.[1] ?? '') : ''
}

/** The Y of "Let users set an X on Y". What people enter there has to be stored. */
export function holderOf(brief: Brief): string {
  return ACTOR.test(brief.title) && ENTERING.test(brief.title.replace(ACTOR, '')) ? targetOf(brief) : ''
}

/** For "Add a setting that…": where it takes effect, and the files that most of the last new settings went through. */
export function settingForecast(brief: Brief, whole: Forecast, snapshot: Snapshot): Forecast | null {
  const [setting] = SETTING.exec(brief.instruction?.object ?? '') ?? []
  if (!isShortAddition(brief) || !setting) return null
  const { precedents, files, others } = snapshot.forecast(`Add ${setting}`, { isAddition: true })
  const usual = [...files, ...others].filter(
    ({ path }) => precedents.filter(({ modified }) => modified.includes(path)).length >= USUAL * precedents.length,
  )
  if (precedents.length < MAJORITY || usual.length === 0) return null
  const isOther = ({ path }: LikelyFile): boolean => !usual.some((file) => file.path === path)
  const effects = whole.files.filter((file) => isOther(file) && isCode(file.path)).slice(0, 1)
  return {
    precedents: precedents
      .filter(({ modified }) => usual.every(({ path }) => modified.includes(path)))
      .slice(0, MOST_PRECEDENTS),
    additions: usualAdditions(precedents),
    files: [...effects, ...usual],
    others: [...whole.files, ...whole.others].filter((file) => isOther(file) && !effects.includes(file)),
  }
}

/**
 * For "Add X to Y", what the last additions to Y had in common. The words of X are left out of the search: X is not there
 * yet, so they lead to other features. Null where the request has another form, or those additions do not agree.
 */
export function extensionForecast(brief: Brief, whole: Forecast, snapshot: Snapshot): Forecast | null {
  const target = targetOf(brief)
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
  const usual = usualAdditions(precedents).filter(({ key }) => !whole.additions.some((other) => other.key === key))
  return {
    precedents,
    additions: [...whole.additions, ...usual],
    files,
    others: candidates.filter((file) => !files.includes(file)),
  }
}

/** Whether a path is the lead's counterpart for another thing than the target: `issue/list.go` beside `pr/list.go`. */
function isTwinOf(path: string, lead: string, target: string): boolean {
  const [steps, own] = [path.split('/'), lead.split('/')]
  const [differing = '', ...more] = own.filter((step, index) => step !== steps[index])
  const isFolder = steps.length === own.length && steps.at(-1) === own.at(-1)
  return isFolder && more.length === 0 && sharedCount(stemsOf(differing), stemsOf(target)) > 0
}
