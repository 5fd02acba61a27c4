import { isOrder } from '@/lib/drafting/request/ask'
import type { Brief } from '@/lib/drafting/request/brief'
import type { Flow } from '@/lib/drafting/request/survey'
import { capitalised, lowerFirst, sentencesOf, shortened, withoutStop } from '@/lib/text/wording'

const GIVEN_THEN = /^((?:given|when|if) .+?),? then (.+)$/i
const STEP_AND_OUTCOME = /^(.+) (?:-+>|→) (.*\b(?:should|must)\b.*)$/
/** A test that followed this step would assert the fault. */
const SEES_FAULT = /^(?:observe|notice|note that|see (?:that|(?:an? |the )?error))\b/i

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

/** Only where the author gave both a situation and its outcome. Anything else would repeat the criterion. */
export function scenariosFor(criterion: string, brief: Brief): string[] {
  const flow = brief.survey?.flows.find((each) => each.criterion === criterion)
  if (flow) return flowScenarios(flow)
  const [, given, then] = GIVEN_THEN.exec(criterion) ?? []
  if (given && then) return [scenario('As asked', lowerFirst(given), then)]
  if (brief.steps.length === 0 || criterion !== brief.criteria[0] || isOrder(criterion)) return []
  const steps = brief.steps.map((step) => lowerFirst(withoutStop(step)))
  const stated = steps.flatMap((step) => {
    const [, input, outcome] = STEP_AND_OUTCOME.exec(step) ?? []
    return input && outcome ? scenario('As reported', input, outcome) : []
  })
  if (stated.length > 0) return stated
  const actions = steps.filter((step) => !SEES_FAULT.test(step))
  return actions.length > 0 ? [scenario('As reported', actions.join(', then '), lowerFirst(criterion))] : []
}

export function flowScenarios({ name, steps, response, data, errors }: Flow): string[] {
  const [trouble, ...remedy] = sentencesOf(errors ?? '')
  const told = lowerFirst(remedy.join(' ')) || 'the person is told, and nothing is left half done'
  return [
    scenario(name, lowerFirst(steps ?? name), response ?? 'it succeeds'),
    ...(data ? [scenario(`${name}, later`, 'come back after a restart', `this is kept: ${lowerFirst(data)}`)] : []),
    ...(trouble ? [scenario(`${name}, gone wrong`, lowerFirst(trouble), told)] : []),
  ]
}
