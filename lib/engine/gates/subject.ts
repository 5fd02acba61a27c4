import type { Design, Unit } from '@/lib/engine/artifacts/design'
import { doubtsOf } from '@/lib/engine/coherence/doubts'
import { approvedDecisions } from '@/lib/engine/engineering/engineering'
import { wantedChange } from '@/lib/engine/interview/wanted-change'
import { isBlank } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { hashOfJson } from '@/lib/engine/same-json'
import { targetOf, type Target } from '@/lib/engine/target/target'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import type { GateId } from './gate'

export type CheckedUnit = Omit<Unit, 'stage' | 'scenarios'>

/**
 * All that a check may read of what a plan says, and so exactly what its hash covers. Each gate's subject holds the one
 * before it, so an edit makes the later gates due too.
 */
export interface Subject extends Target {
  problem: string
  /** After a survey, the problem tells of today's trouble, and this of what is to be built. */
  wanted?: string
  /** From Define on. */
  keyTerms: string[]
  patternPaths: string[]
  /** From Develop on; null before. */
  design: {
    /** The Scope's, which says more of the request than the problem does. */
    intendedBehavior: string
    approach: string
    technicalDesign: string
    decisions: string[]
    units: CheckedUnit[]
    /** Where the plan's parts disagree, a sentence each. */
    doubts: string[]
  } | null
}

/** A split says the same in more lines, so its untouched parts are read as the criterion that they came from. */
function unsplitCriteria(unit: Unit, { splits = [] }: Design): Unit['criteria'] {
  const read = criteriaOf(unit).map(
    (criterion) => splits.find(({ part }) => part.id === criterion.id && part.text === criterion.text)?.of ?? criterion,
  )
  return [...new Map(read.map((criterion) => [`${criterion.id} ${criterion.text}`, criterion])).values()]
}

function checkedUnit(unit: Unit, design: Design): CheckedUnit {
  return {
    id: unit.id,
    number: unit.number,
    name: unit.name.trim(),
    goal: unit.goal.trim(),
    dependsOn: unit.dependsOn.toSorted(),
    files: unit.files.flatMap(({ path, intent }) => (isBlank(path) ? [] : { path: path.trim(), intent })),
    criteria: unsplitCriteria(unit, design),
  }
}

export function subjectOf(plan: Plan, gate: GateId): Subject {
  const research = gate === 'discover' ? null : plan.research
  const design = gate === 'develop' || gate === 'deliver' ? plan.design : null
  const wanted = wantedChange(plan)
  return {
    ...targetOf(plan),
    problem: plan.scope?.problem.trim() ?? '',
    ...(wanted && { wanted }),
    keyTerms: research?.keyTerms.filter((term) => !isBlank(term)).sort() ?? [],
    patternPaths: research?.patterns.map(({ citation }) => citation.path) ?? [],
    design: design && {
      intendedBehavior: plan.scope?.intendedBehavior.trim() ?? '',
      approach: design.approach.trim(),
      technicalDesign: design.technicalDesign.trim(),
      decisions: approvedDecisions(plan).map(({ choice }) => choice.trim()),
      units: design.units.map((unit) => checkedUnit(unit, design)),
      doubts: doubtsOf(plan),
    },
  }
}

export function subjectHash(plan: Plan, gate: GateId): string {
  return hashOfJson(subjectOf(plan, gate))
}
