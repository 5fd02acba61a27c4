import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import { uncoveredCriteria } from '@/lib/engine/coherence/coverage'
import { isBlank } from '@/lib/engine/limits'
import type { ArtifactKind } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import type { LintFinding, Place } from './finding'

const CODE = /```[^]*?(?:```|$)|`[^`\n]*`/g
const QUOTED = /"[^"\n]*"|“[^“”\n]*”|(?<!\w)'[^'\n]+'(?!\w)/g

/** Words of judgement, which two people would test differently. Part of a compound, such as fast-forward, is none. */
const JUDGEMENT =
  /(?<![\w./-])(?:(?<!fail |fails |failing )fast(?:er)?(?! (?:path|forward|refresh|mode|tier)\b)|quick(?:ly|er)|snappy|performant|efficient(?:ly)?|scalable|easy|easier|easily|intuitive(?:ly)?|user-friendly|seamless(?:ly)?|smooth(?:ly)?|robust(?:ly)?|reliabl[ey]|appropriate(?:ly)?|reasonabl[ey]|adequate(?:ly)?|acceptabl[ey]|gracefully|nice(?:ly|r)|better|(?:is|are) improved|(?:works?|behaves?|performs?|looks?|handled) (?:well|good|properly|correctly|as expected|as intended))(?![\w/-]|\.\w)/i
const OPEN_ENDED =
  /(?<![\w/])(?:etc(?![\w/])|and so on\b|(?:where|when|if) (?:possible|appropriate)\b|as (?:appropriate|necessary)\b)/i
/** A number, an exact text, or a clause that spells the judgement out. */
const MEASURE = /\d|[`"“(]|: \S|->|→|\b(?:than|by \w+ing|instead of|rather than|so that|such that|without)\b/i

/** The words that keep a criterion from being tested, or null. */
export function vagueWordsIn(criterion: string): string | null {
  const prose = criterion.replace(CODE, ' ').replace(QUOTED, ' ')
  return OPEN_ENDED.exec(prose)?.[0] ?? (MEASURE.test(criterion) ? null : (JUDGEMENT.exec(prose)?.[0] ?? null))
}

/** The writer's own guesses. "The parser assumes UTF-8" states a fact about code, and is not one. */
const GUESS =
  /\b(?:(?:I|we)(?:['’](?:ll|re|m)| will| are| am)? (?:assume|assuming|guess|believe|think|hope|suppose)|(?<!than |not |never |without |of |stop |stops )assuming|it is assumed|presumably|probably|hopefully|should be (?:fine|enough|safe|ok|okay)|(?:not sure|unsure|unclear) (?:if|whether|how|what|which)|to be (?:decided|confirmed|determined))\b|^\W*(?:assume(?! role)\b|assumptions?\W*:\W*(?!none\b)\w)/i
const PLACEHOLDER = /\b(?:TBD|TBC)\b|\bTODO(?::|\W*$)|\?\?\?/

/** The sentences of a text that rest on a guess, or leave something open. */
export function assumptionsIn(text: string): string[] {
  return text
    .replace(/```[^]*?(?:```|$)/g, '\n')
    .split(/\n|(?<=[.!?])\s+/)
    .map((sentence) => sentence.trim())
    .filter((sentence) => {
      const prose = sentence.replace(CODE, ' ').replace(QUOTED, ' ')
      return GUESS.test(prose) || PLACEHOLDER.test(prose)
    })
}

function assumptionsAt(place: Place, text: string): LintFinding[] {
  return assumptionsIn(text).map((quote) => ({
    kind: 'assumption',
    quote,
    advice: 'This is a guess or an open point. Confirm it, or plan for it being wrong.',
    place,
  }))
}

/** `sections` holds each text by its heading. */
export function assumptions(artifact: ArtifactKind, sections: Record<string, string>): LintFinding[] {
  return Object.entries(sections).flatMap(([section, text]) => assumptionsAt({ artifact, within: { section } }, text))
}

export function vagueCriteria(criteria: Criterion[], list: Place): LintFinding[] {
  return criteria.flatMap(({ text }, index): LintFinding[] => {
    const place = { ...list, control: `criterion ${index + 1}` }
    const words = vagueWordsIn(text)
    if (words === null) return assumptionsAt(place, text)
    const advice = `No test can decide “${words}”. Give a number, or say what someone will see.`
    return [{ kind: 'vague', quote: text, advice, place }]
  })
}

function missingScenario({ name, stage, scenarios }: Unit, place: Place): LintFinding[] {
  if (stage === 3 || !scenarios.every(isBlank)) return []
  const advice = 'Give an input and its outcome, so that its test can be written. Only a Release unit needs none.'
  return [{ kind: 'scenario', quote: name, advice, place }]
}

export function unitWording(artifact: ArtifactKind, units: Unit[]): LintFinding[] {
  return units.flatMap((unit) => {
    const place = { artifact, within: { unit: unitLabel(unit) } }
    return [
      ...vagueCriteria(unit.criteria, place),
      ...assumptionsAt({ ...place, control: 'Goal' }, unit.goal),
      ...missingScenario(unit, place),
    ]
  })
}

export function uncoveredFindings(plan: Plan): LintFinding[] {
  const all = plan.scope?.successCriteria.map(({ id }) => id) ?? []
  return uncoveredCriteria(plan).map(({ id, text }) => ({
    kind: 'uncovered',
    quote: text,
    advice: 'No unit delivers this, so no task will prove it. Add it to a unit, or drop it from the Scope.',
    place: { artifact: 'scope', within: { section: 'Success criteria' }, control: `criterion ${all.indexOf(id) + 1}` },
  }))
}
