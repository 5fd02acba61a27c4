import type { PlanTier, RiskRow } from '@/lib/engine/artifacts/delivery'
import { FILE_INTENTS, unitLabel, type Alternative, type Unit } from '@/lib/engine/artifacts/design'
import type { RiskLevel } from '@/lib/engine/artifacts/research'
import type { Learning, LearningGap } from '@/lib/engine/artifacts/scope'
import type { ComplexityLevel } from '@/lib/engine/assessment/complexity'
import { isBlank } from '@/lib/engine/limits'
import { assess } from '@/lib/engine/plan/assess'
import { ARTIFACT_OF, PHASES, type ArtifactKind } from '@/lib/engine/plan/phases'
import type { InteractionMode, Plan } from '@/lib/engine/plan/plan'
import type { Task } from '@/lib/engine/tasks/task'
import { criteriaOf, pathsOf } from '@/lib/engine/tasks/unit-rows'

export type ArtifactStatus = 'pending' | 'complete' | 'failed'

/** What keeps a task's id, test and priority the same when the file is sliced. */
export type TaskRecord = Pick<
  Task,
  'label' | 'unitLabel' | 'criterion' | 'test' | 'priority' | 'priorityPinned' | 'retired'
> & {
  /** Only what a person chose, which slicing the file would not arrive at. */
  chosenTitle?: string
  testPinned?: true
}

/** All that a plan's file says. A file has no internal ids, so a unit's id here is its label. */
export interface PlanDocument {
  key: string
  title: string
  status: ArtifactStatus
  /** Each of these four is null where a file names a level that Groundplan does not know. */
  tier: PlanTier | null
  tierRecommended: PlanTier | null
  complexity: ComplexityLevel | null
  risk: RiskLevel | null
  mode: InteractionMode
  created: string
  updated: string
  version: string
  testExamples: string[]
  sharedTests?: true
  overview: string
  /** Empty where it only repeats the overview, as in an imported plan. */
  approach: string
  technicalDesign: string
  units: Unit[]
  alternatives: Omit<Alternative, 'id'>[]
  risks: Omit<RiskRow, 'id'>[]
  rolloutNotes: string
  learnings: Learning[]
  learningGaps: LearningGap[]
  tasks: TaskRecord[]
}

export function artifactStatus(plan: Plan, kind: ArtifactKind): ArtifactStatus {
  const made = PHASES.findIndex((phase) => phase !== 'complete' && ARTIFACT_OF[phase] === kind)
  if (PHASES.indexOf(plan.phase) > made) return 'complete'
  return plan.drafting[kind].failure === null ? 'pending' : 'failed'
}

function labeller(units: Unit[]): (ids: string[]) => string[] {
  const labels = new Map(units.map((unit) => [unit.id, unitLabel(unit)]))
  return (ids) => [...new Set(ids.flatMap((id) => labels.get(id) ?? []))]
}

export function documentUnits(units: Unit[]): Unit[] {
  const labelsOf = labeller(units)
  return units
    .toSorted((a, b) => a.stage - b.stage)
    .map((unit) => ({
      id: unitLabel(unit),
      number: unit.number,
      name: unit.name.trim(),
      goal: unit.goal.trim(),
      stage: unit.stage,
      dependsOn: labelsOf(unit.dependsOn),
      files: FILE_INTENTS.flatMap((intent) => pathsOf(unit, intent).map((path) => ({ path, intent }))),
      criteria: criteriaOf(unit).map(({ text }, index) => ({ id: `${unitLabel(unit)}-${index + 1}`, text })),
      scenarios: unit.scenarios.filter((scenario) => !isBlank(scenario)).map((scenario) => scenario.trim()),
    }))
}

export function documentAlternatives(plan: Plan): PlanDocument['alternatives'] {
  const filled = plan.design?.alternatives.filter(({ name, tradeOff }) => !isBlank(name + tradeOff)) ?? []
  return filled.map(({ name, tradeOff }) => ({ name: name.trim(), tradeOff: tradeOff.trim() }))
}

/** The plan as its file holds it: the sections of its tier, without half-typed rows. */
export function planDocument(plan: Plan): PlanDocument {
  const assessed = assess(plan)
  const tier = assessed?.tier.tier ?? null
  const isFast = tier === 'fast'
  const units = plan.design?.units ?? []
  const labelsOf = labeller(units)
  const [overview, approach] = [plan.delivery?.overview.trim() ?? '', plan.design?.approach.trim() ?? '']
  const notes = [isFast ? '' : plan.design?.rolloutNotes, tier === 'deep' ? plan.delivery?.operations : '']
  return {
    key: plan.key,
    title: plan.title,
    status: artifactStatus(plan, 'delivery'),
    tier,
    tierRecommended: assessed?.tier.recommended ?? null,
    complexity: assessed?.complexity.level ?? null,
    risk: assessed?.risk.level ?? null,
    mode: plan.mode,
    created: plan.createdAt.slice(0, 10),
    updated: plan.updatedAt.slice(0, 10),
    version: `1.${plan.revision}`,
    testExamples: plan.design?.testExamples ?? [],
    ...(plan.sharedTests && { sharedTests: true }),
    overview,
    approach: approach === overview ? '' : approach,
    technicalDesign: plan.design?.technicalDesign.trim() ?? '',
    units: documentUnits(units),
    alternatives: isFast ? [] : documentAlternatives(plan),
    risks: (plan.delivery?.risks ?? [])
      .filter(({ risk, mitigation, unitIds }) => !isBlank(risk + mitigation) || unitIds.length > 0)
      .map(({ risk, impact, mitigation, unitIds }) => ({
        risk: risk.trim(),
        impact,
        mitigation: mitigation.trim(),
        unitIds: labelsOf(unitIds),
      })),
    rolloutNotes: notes
      .map((note) => note?.trim())
      .filter(Boolean)
      .join('\n\n'),
    learnings: plan.scope?.learnings ?? [],
    learningGaps: isFast ? [] : (plan.scope?.learningGaps ?? []),
    tasks: plan.tasks.map(
      ({ label, unitLabel, criterion, test, priority, priorityPinned, retired, title, edited }) => ({
        ...(edited?.includes('title') && { chosenTitle: title }),
        ...(edited?.includes('test') && !retired && { testPinned: true as const }),
        label,
        // A retired task's unit and files may be gone.
        unitLabel: retired ? null : unitLabel,
        criterion,
        test: retired ? null : test,
        priority,
        priorityPinned,
        retired,
      }),
    ),
  }
}
