import type { Design, Unit } from '@/lib/engine/artifacts/design'
import type { Research } from '@/lib/engine/artifacts/research'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import { sentenceKey } from '@/lib/engine/coherence/coverage'
import { withJudgedConflicts } from '@/lib/engine/discover/scope-commands'
import { regenerated } from '@/lib/engine/generated/generate'
import { changedFilesOf, criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { wasRemoved } from '@/lib/engine/units/removed-files'
import type { Draft, Plan } from './plan'

/** Gives each drafted item the id of the first known one that reads the same. No id is given out twice. */
function idKeeper(known: Criterion[]): (id: string, text: string) => string {
  const taken = new Set<string>()
  const keyed = known.map(({ id, text }) => ({ id, key: sentenceKey(text) }))
  return (fresh, text) => {
    const key = sentenceKey(text)
    const id = keyed.find((each) => each.key === key && !taken.has(each.id))?.id ?? fresh
    taken.add(id)
    return id
  }
}

/** Every wording that a criterion is known by: its own, that of what it delivers, and that of a retired task. */
function knownCriteria({ units, ties = [], splits = [] }: Design, { tasks }: Plan): Criterion[] {
  return [
    ...units.flatMap(criteriaOf),
    ...splits.map(({ of }) => of),
    ...ties.map(({ criterionId, text }) => ({ id: criterionId, text })),
    ...tasks.flatMap(({ criterionId: id, criterion: text }) => (id && text ? { id, text } : [])),
  ]
}

function likeness(drafted: Unit, present: Unit): number {
  const paths = new Set(changedFilesOf(present).map(({ path }) => path))
  const criteria = drafted.criteria.filter(({ id }) => present.criteria.some((other) => other.id === id))
  const files = changedFilesOf(drafted).filter(({ path }) => paths.has(path))
  return 2 * criteria.length + files.length + Number(sentenceKey(drafted.name) === sentenceKey(present.name))
}

function mergeDesign(drafted: Design, present: Design, plan: Plan): Design {
  const criterionId = idKeeper(knownCriteria(present, plan))
  const units = drafted.units.map((unit) => ({
    ...unit,
    criteria: unit.criteria.map(({ id, text }) => ({ id: criterionId(id, text), text })),
  }))
  const pairs = units
    .flatMap((unit) => present.units.map((old) => ({ unit, old, score: likeness(unit, old) })))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
  const same = new Map<string, Unit>()
  for (const { unit, old } of pairs) if (!same.has(unit.id) && ![...same.values()].includes(old)) same.set(unit.id, old)

  // A label is never used twice, so new units count on from the last.
  let { nextUnitNumber } = present
  const alternativeId = idKeeper(present.alternatives.map(({ id, name }) => ({ id, text: name })))
  return {
    ...drafted,
    units: units.map((unit) => ({
      ...unit,
      id: same.get(unit.id)?.id ?? unit.id,
      number: same.get(unit.id)?.number ?? nextUnitNumber++,
      dependsOn: unit.dependsOn.map((id) => same.get(id)?.id ?? id),
      files: unit.files.filter(({ path }) => !wasRemoved(path, present.dismissedFindings)),
    })),
    nextUnitNumber,
    alternatives: drafted.alternatives.map((each) => ({ ...each, id: alternativeId(each.id, each.name) })),
    scoreOverrides: present.scoreOverrides,
    dismissedFindings: present.dismissedFindings,
    // A tie holds where the draft has kept its criterion.
    ties: present.ties,
  }
}

/** People's word on a risk outlasts the evidence that it was given on. */
function mergeResearch(drafted: Research, { riskAreas, raisedRisk }: Research): Research {
  const judged = riskAreas.filter(({ judgement }) => judgement !== null)
  const isDrafted = (area: string): boolean => drafted.riskAreas.some((each) => each.area === area)
  return {
    ...drafted,
    raisedRisk,
    riskAreas: [
      ...drafted.riskAreas.map((each) => ({
        ...each,
        judgement: judged.find(({ area }) => area === each.area)?.judgement ?? null,
      })),
      ...judged.filter(({ area }) => !isDrafted(area)).map((each) => ({ ...each, confirmedByEvidence: false })),
    ],
  }
}

/**
 * A draft as it would stand in the plan. What it has in common with the present artifact keeps its id and label, and so
 * its task, progress and comments.
 */
export function mergeDraft(plan: Plan, draft: Draft): Draft {
  switch (draft.kind) {
    case 'scope': {
      const idOf = idKeeper(plan.scope?.successCriteria ?? [])
      const successCriteria = draft.artifact.successCriteria.map(({ id, text }) => ({ id: idOf(id, text), text }))
      return { ...draft, artifact: withJudgedConflicts({ ...draft.artifact, successCriteria }, plan.scope) }
    }
    case 'research':
      return plan.research ? { ...draft, artifact: mergeResearch(draft.artifact, plan.research) } : draft
    case 'design':
      return plan.design
        ? { ...draft, artifact: regenerated(plan, mergeDesign(draft.artifact, plan.design, plan)) }
        : draft
    case 'delivery':
      return draft
  }
}
