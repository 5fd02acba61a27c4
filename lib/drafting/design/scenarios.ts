import type { Brief } from '@/lib/drafting/request/brief'
import { isPlural, parameterOf } from '@/lib/drafting/request/instruction'
import type { Flow } from '@/lib/drafting/request/survey'
import { code, lowerFirst, sentencesOf, withoutStop } from '@/lib/drafting/request/words'
import { phrasesOf } from '@/lib/drafting/request/phrases'
import { capitalised, shortened } from '@/lib/engine/assessment/wording'
import { labelOf, placeOf, shortPath, type ChosenFile } from './chosen-file'

const TRAILING = /^(.{8,}?),? ((?:only )?(?:when|whenever|if|after|while|during|once|unless|until|before) .{3,})$/i
const LEADING = /^((?:when|if|after|while|during|given|once) [^,]+),? (?:then |, ?)?(?<=, |then )(.+)$/i
const FOR_CASE = /^(.* (?:(?:is|are) (?:not )?\w+ed|no longer \w+)) ((?:for|on) (?!\d).{3,})$/
const SUBJECT = /^(?!there |it )(?:the |an? )?(.{2,40}?) (?:is|are|has|have|can|no longer|should|must) /
const SUBJECT_AND_VERB = /^(?:the|an?|every|each) ((?:\S+ ){1,3}?[a-z]+[^\Wsu]s)(?: |$)/
const SETTING = /^(.{3,80}?) (?:(?:is|are) (?:configur|customi[sz]|adjust)able|can be (?:configured|customi[sz]ed))\b/
const ABILITY = /^((?:(?!; | that | which ).){1,40}?) (can|cannot) (?!be )(.+)$/
/** "Deleting a label | removes it from plans". */
const ACTION =
  /^([a-z]{2,}ing (?:an?|the|every|all) (?:\S+ ){0,3}?\S+) ([a-z]+[^\Wsu]s (?:it|them|its|an?|the|no|every|all)\b.*)$/
/** "A pin survives | a reload". */
const ORDEAL = / (?:survives?|outlives?|(?:is|are) kept across) (.+)$/
/** A subject in some state, as "a pinned plan" or "a cart without lines", is what a test must set up. */
const STATED_SUBJECT =
  /^(an? (?:(?:\w{2,}ed|(?:un|over)\w+|empty|invalid|missing|stale) \w+|\w+ with(?:out)? (?:\S+ ){0,2}?\S+)) (?:is|has|[a-z]+[^\Wsu]s) /

export function scenario(name: string, input: string, outcome: string): string {
  const part = (text: string, limit: number): string =>
    shortened(
      withoutStop(text)
        .replace(/\s*(?:-+>|→)\s*/g, ' to ')
        .replace(/\s+/g, ' '),
      limit,
    )
  return `${capitalised(part(name.replaceAll(':', ' '), 60))}: ${part(input, 450)} -> ${part(outcome, 450)}`
}

/** A criterion as a test: its situation is the input, and the rest is the outcome. */
export function scenariosFor(criterion: string, file: ChosenFile, brief: Brief): string[] {
  const flow = brief.survey?.flows.find((each) => each.criterion === criterion)
  if (flow) return flowScenarios(flow)
  const run = file.definition ? `run ${code(file.definition)}` : `run the code in ${labelOf(file)}`
  const { condition, outcome } = split(criterion)
  if (brief.kind === 'fix' && criterion === brief.criteria[0]) {
    const steps = brief.steps
      .slice(0, 6)
      .map((step) => lowerFirst(withoutStop(step)))
      .join(', then ')
    const reported = `a use of ${placeOf(file)} that goes wrong today`
    return criterion.startsWith('A test of “')
      ? [scenario('Reported case', steps || reported, 'it gives the right result')]
      : [scenario('Reported case', steps || (condition ?? reported), outcome)]
  }
  const parameter = brief.instruction && parameterOf(brief.instruction)
  if (parameter && criterion.includes(parameter.name)) {
    return [
      scenario('Given', `call ${parameter.taker} with ${parameter.name}`, 'the value takes effect'),
      scenario('Left out', `call ${parameter.taker} as today`, 'the result is unchanged'),
    ]
  }
  const [, setting] = SETTING.exec(criterion) ?? []
  if (setting) {
    return [
      scenario('Set', `set ${lowerFirst(setting)} to another value`, 'that value is used'),
      scenario('Not set', `leave ${lowerFirst(setting)} alone`, 'behaviour is as it is today'),
    ]
  }
  if (file.model && file.role === 'core' && /^there (?:is|are) |\b(?:available|supported)\b/i.test(criterion)) {
    return [
      scenario(
        'Same interface',
        `the call that ${shortPath(file.model)} handles today`,
        `${shortPath(file.path)} handles it too`,
      ),
    ]
  }

  const name = SUBJECT.exec(outcome)?.[1] ?? SUBJECT_AND_VERB.exec(outcome)?.[1] ?? 'Main case'
  const [, actor, modal, action] = ABILITY.exec(lowerFirst(withoutStop(criterion))) ?? []
  if (actor && action)
    return [
      scenario(
        action.split(' ').length <= 4 ? action : (phrasesOf(action)[0] ?? name),
        `${actor} ${isPlural(actor) ? 'try' : 'tries'} to ${action}`,
        modal === 'can' ? 'it succeeds' : 'it is refused',
      ),
    ]
  if (condition === null) {
    const [, act, effect] = ACTION.exec(outcome) ?? []
    if (act && effect) return [scenario(act, act, `it ${effect}`)]
    const subject = STATED_SUBJECT.exec(outcome)?.[1]
    return [scenario(name, ORDEAL.exec(outcome)?.[1] ?? (subject ? `${run} with ${subject}` : run), outcome)]
  }
  // "Hidden during a call" promises something about all other times too; "saved when it closes" need not.
  const isExclusive = /^(?:only|while|during) /.test(condition)
  const otherwise = scenario(
    'Otherwise',
    `any time except ${condition.replace(/^only /, '')}`,
    condition.startsWith('only') ? 'it does not happen' : 'behaviour is as it is today',
  )
  return [scenario(name, condition, outcome), ...(isExclusive ? [otherwise] : [])]
}

function flowScenarios({ name, steps, response, data, errors }: Flow): string[] {
  const [trouble, ...remedy] = sentencesOf(errors ?? '')
  const told = lowerFirst(remedy.join(' ')) || 'the person is told, and nothing is left half done'
  return [
    scenario(name, lowerFirst(steps ?? name), response ?? 'it succeeds'),
    ...(data ? [scenario(`${name}, later`, 'come back after a restart', `this is kept: ${lowerFirst(data)}`)] : []),
    ...(trouble ? [scenario(`${name}, gone wrong`, lowerFirst(trouble), told)] : []),
  ]
}

function split(criterion: string): { condition: string | null; outcome: string } {
  const text = lowerFirst(withoutStop(criterion))
  const [, opening, main] = LEADING.exec(text) ?? []
  if (opening && main) return { condition: withoutStop(opening), outcome: main }
  const [, outcome, condition] = TRAILING.exec(text) ?? FOR_CASE.exec(text) ?? []
  return outcome && condition ? { condition, outcome } : { condition: null, outcome: text }
}
