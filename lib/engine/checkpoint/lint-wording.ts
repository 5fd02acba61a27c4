import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import { uncoveredCriteria } from '@/lib/engine/coherence/coverage'
import { isBlank } from '@/lib/engine/limits'
import type { ArtifactKind } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import type { LintFinding, Place } from './finding'
import { assumptionsIn, vagueWordsIn } from './read-closely'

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
  const advice = 'Give an input and its outcome, so that its test can be written. Only a Rollout unit needs none.'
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
