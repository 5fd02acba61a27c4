import type { Design } from '@/lib/engine/artifacts/design'
import type { Scope } from '@/lib/engine/artifacts/scope'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { gatesInReach } from '@/lib/engine/gates/standing'
import { interviewLacks } from '@/lib/engine/interview/interview-step'
import { isBlank, LIMITS } from '@/lib/engine/limits'
import { missingNames, unitProblems } from '@/lib/engine/tasks/unit-problems'
import { formatCount } from '@/lib/text/wording'
import { assess } from './assess'
import { ARTIFACT_NAMES, ARTIFACT_OF, type ArtifactKind } from './phases'
import type { Plan } from './plan'

/** Something that an artifact lacks, which keeps the plan from moving on. */
export interface Lack {
  kind: ArtifactKind
  message: string
}

export function problemLength(problem: string): number {
  return Array.from(problem.trim()).length
}

function scopeLacks({ problem, intendedBehavior, successCriteria }: Scope): string[] {
  const length = problemLength(problem)
  return [
    isBlank(problem) && 'Say what the problem is.',
    length > LIMITS.problemCharacters &&
      `The problem is ${formatCount(length)} characters long. Cut it to ${LIMITS.problemCharacters} and move the rest to the additional context.`,
    isBlank(intendedBehavior) && 'Say what someone will be able to observe once this is done.',
    successCriteria.every(({ text }) => isBlank(text)) && 'Add at least one success criterion.',
  ].filter((lack) => lack !== false)
}

function designLacks(plan: Plan, design: Design): string[] {
  const { level } = assessComplexity(plan.research, design)
  const needsTwo = level === 'HIGH' || level === 'VERY_HIGH'
  const weighsAlternatives = plan.pace === 'full' && !plan.origin
  const alternatives = design.alternatives.filter(({ name }) => !isBlank(name)).length
  return [
    isBlank(design.approach) && 'Describe the approach.',
    design.units.length === 0 && 'Add at least one implementation unit.',
    ...missingNames(design.units),
    needsTwo &&
      weighsAlternatives &&
      alternatives < 2 &&
      'A change this complex needs two alternatives. Name what else you considered.',
    !needsTwo && weighsAlternatives && alternatives < 1 && 'Name at least one alternative that you considered.',
  ].filter((lack) => lack !== false)
}

/** The tier may be chosen after the Design was drafted, so the Plan asks for what that tier adds. */
function deliveryLacks(plan: Plan, { alternatives }: Design): string[] {
  const isAsked = plan.phase === 'deliver' && plan.pace === 'full' && !plan.origin
  const named = alternatives.filter(({ name }) => !isBlank(name)).length
  return isAsked && named < 2 && assess(plan)?.tier.tier === 'deep'
    ? ['A deep plan compares two alternatives. Name a second one.']
    : []
}

/** What the artifacts up to the plan's phase lack. Faults among the units count from Deliver on. */
export function lacksOf(plan: Plan): Lack[] {
  const kinds = gatesInReach(plan).map((gate) => ARTIFACT_OF[gate])
  const missing = kinds.find((kind) => plan[kind] === null)
  if (missing) {
    const name = ARTIFACT_NAMES[missing]
    const isFailed = plan.drafting[missing].failure !== null
    const message = isFailed
      ? `The ${name} failed. Try it again first.`
      : `There is no ${name} yet. Wait for its draft.`
    return [{ kind: missing, message }]
  }
  const { scope, design } = plan
  const about = (kind: ArtifactKind, messages: string[]): Lack[] => messages.map((message) => ({ kind, message }))
  const sliced = design && kinds.includes('delivery') && design.units.length > 0 ? unitProblems(design.units) : []
  return [
    ...about('scope', interviewLacks(plan)),
    ...about('scope', scope ? scopeLacks(scope) : []),
    ...about('design', design && kinds.includes('design') ? designLacks(plan, design) : []),
    ...about(
      'design',
      sliced.map(({ message }) => message),
    ),
    ...about('delivery', design ? deliveryLacks(plan, design) : []),
  ]
}
