import type { Brief } from '@/lib/drafting/request/brief'
import { lowerFirst, withoutStop } from '@/lib/drafting/request/words'
import { phrasesOf } from '@/lib/drafting/research/key-terms'
import { capitalised, shortened } from '@/lib/engine/assessment/wording'

const TRAILING = /^(.{8,}?),? ((?:only )?(?:when|whenever|if|after|while|during|once|unless|until|before) .{3,})$/i
const LEADING = /^((?:when|if|after|while|during|given|once) [^,]+),? (?:then |, ?)?(?<=, |then )(.+)$/i
const ABILITY = /^(.{1,40}?) (can|cannot) (?!be )(.+)$/

export function scenario(name: string, input: string, outcome: string): string {
  const part = (text: string, limit: number): string =>
    shortened(
      withoutStop(text)
        .replace(/\s*(?:->|→)\s*/g, ' to ')
        .replace(/\s+/g, ' '),
      limit,
    )
  return `${capitalised(part(name.replaceAll(':', ' '), 60))}: ${part(input, 450)} -> ${part(outcome, 450)}`
}

/** The criterion as a test. `place` is the code to exercise where the criterion names no situation. */
export function scenariosFor(criterion: string, place: string, brief: Brief): string[] {
  const isReported = brief.kind === 'fix' && criterion === brief.criteria[0]
  const { condition, outcome } = split(criterion)
  if (isReported) {
    const steps = brief.steps
      .slice(0, 6)
      .map((step) => lowerFirst(withoutStop(step)))
      .join(', then ')
    const expected = outcome.replace(/^this no longer happens: .*/, 'the fault does not occur')
    return [
      scenario('Reported case', steps || (condition ?? `the case in the request, run against ${place}`), expected),
    ]
  }
  const name = phrasesOf(outcome).toSorted((a, b) => b.length - a.length)[0] ?? 'Main case'
  if (condition === null) {
    const [, actor, modal, action] = ABILITY.exec(outcome) ?? []
    return actor && action
      ? [scenario(name, `as ${actor}, ${action}`, modal === 'can' ? 'it succeeds' : 'it is refused')]
      : [scenario(name, `exercise ${place}`, outcome)]
  }
  const isExclusive = /^(?:only )?(?:when|whenever|if|while|during) /.test(condition)
  const otherwise = isExclusive
    ? [scenario('Otherwise', `any time except ${condition.replace(/^only /, '')}`, 'behaviour is as it is today')]
    : []
  return [scenario(name, condition, outcome), ...otherwise]
}

function split(criterion: string): { condition: string | null; outcome: string } {
  const text = lowerFirst(withoutStop(criterion))
  const [, opening, main] = LEADING.exec(text) ?? []
  if (opening && main) return { condition: withoutStop(opening), outcome: main }
  const [, outcome, condition] = TRAILING.exec(text) ?? []
  return outcome && condition ? { condition, outcome } : { condition: null, outcome: text }
}
