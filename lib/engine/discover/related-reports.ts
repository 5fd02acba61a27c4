import type { Scope } from '@/lib/engine/artifacts/scope'
import type { Fault } from '@/lib/engine/faults/fault'
import { warn } from '@/lib/engine/faults/recover'
import { isBlank, LIMITS } from '@/lib/engine/limits'
import { endPlan } from '@/lib/engine/plan/ending-commands'
import { bumpVersion, fieldsOf } from '@/lib/engine/plan/fields'
import { ARTIFACT_OF } from '@/lib/engine/plan/phases'
import type { Artifacts, InteractionMode, Plan } from '@/lib/engine/plan/plan'
import { personActing, record, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import type { Task } from '@/lib/engine/tasks/task'
import { choiceInWords, type RelatedAction, type RelatedPlan } from './related-plan'

type Statement = Pick<Scope, 'problem' | 'intendedBehavior' | 'successCriteria' | 'additionalContext'>

/** What a plan takes over from the one that it resumes. What is null is drafted as usual. */
export interface Inheritance {
  scope: Statement | null
  research: Artifacts['research'] | null
  design: Artifacts['design'] | null
  delivery: Artifacts['delivery'] | null
  tasks: Task[]
  mode: InteractionMode
  /** What could not be taken over, and why. */
  warnings: Omit<Fault, 'outcome'>[]
}

export function inheritanceOf({ scope, research, design, delivery, tasks, mode }: Plan): Inheritance {
  return { scope, research: research && { ...research, searches: [] }, design, delivery, tasks, mode, warnings: [] }
}

/** Why a plan can no longer start from another, or null if it can. */
export function whyNotResume(plan: Plan): string | null {
  if (plan.relatedChoices.some(({ action }) => action === 'resume')) return 'This plan already resumes another.'
  if (plan.phase === 'complete' || plan.tasks.length > 0) return 'This plan is too far along to start from another.'
  return null
}

export function undecidedPlans({ scope, relatedChoices }: Plan): RelatedPlan[] {
  return scope?.relatedPlans?.filter(({ file }) => !relatedChoices.some((choice) => choice.file === file)) ?? []
}

export function requireUndecided(plan: Plan, file: string): RelatedPlan {
  return (
    undecidedPlans(plan).find((related) => related.file === file) ??
    refuse('stale', 'Someone has already decided on that plan, or it is no longer listed as related.')
  )
}

/** The earlier wording, with all that this plan's Scope said kept beside it. */
function mergedScope(own: Scope, earlier: Statement): Scope {
  const said = (text: string): string => text.trim().toLowerCase()
  const newer = [own.problem, own.intendedBehavior].filter(
    (text) => ![earlier.problem, earlier.intendedBehavior].map(said).includes(said(text)),
  )
  const context = [earlier.additionalContext, ...new Set(newer), own.additionalContext].filter((text) => !isBlank(text))
  const added = own.successCriteria.filter(
    ({ id, text }) => !earlier.successCriteria.some((other) => other.id === id || said(other.text) === said(text)),
  )
  return {
    ...own,
    problem: earlier.problem,
    intendedBehavior: earlier.intendedBehavior,
    successCriteria: [...earlier.successCriteria, ...added],
    additionalContext: context.join('\n\n').slice(0, LIMITS.textCharacters),
  }
}

function inherit(turn: Turn, { tasks, mode, warnings, ...inherited }: Inheritance): void {
  const { plan } = turn
  const artifacts = { ...inherited, scope: plan.scope && inherited.scope && mergedScope(plan.scope, inherited.scope) }
  for (const kind of Object.values(ARTIFACT_OF)) {
    if (!artifacts[kind]) continue
    Object.assign(plan, { [kind]: structuredClone(artifacts[kind]) })
    // The Scope's findings are still this plan's own, from its own commit.
    const commit = kind === 'scope' ? plan.drafting.scope.commit : null
    plan.drafting[kind] = { jobId: null, failure: null, proposal: null, commit }
    for (const field of fieldsOf(plan, kind)) bumpVersion(plan, field)
  }
  if (inherited.design) plan.citations = []
  plan.tasks = structuredClone(tasks)
  if (tasks.length > 0) plan.slicing = 'created'
  if (plan.mode === 'smart' && mode !== 'smart') {
    plan.mode = mode
    bumpVersion(plan, 'plan.mode')
  }
  for (const warning of warnings) warn(turn, warning)
}

/** Not a command, as it goes with a change to the other plan, and only the server can say what that one holds. */
export interface RelatedPlanChosen {
  type: 'relatedPlanChosen'
  file: string
  action: RelatedAction
  inheritance: Inheritance | null
}

export function relatedPlanChosen(turn: Turn, { file, action, inheritance }: RelatedPlanChosen): void {
  const { plan } = turn
  const { key, title } = requireUndecided(plan, file)
  const obstacle = action === 'resume' && whyNotResume(plan)
  if (obstacle) refuse('conflict', `${obstacle} You can still archive that one.`)
  const choice = { action, key, file, title, by: personActing(turn).name }
  plan.relatedChoices.push(choice)
  const { scope, research, design, delivery } = plan
  const replaced = inheritance && { before: structuredClone({ scope, research, design, delivery }) }
  record(turn, 'plan.related-chosen', choiceInWords(choice), { action, key, file, ...replaced })
  if (inheritance) inherit(turn, inheritance)
}

/** Another plan takes this one's place. */
export interface Replaced {
  type: 'replaced'
  as: 'superseded' | 'archived'
  byKey: string
}

export function replaced(turn: Turn, { as, byKey }: Replaced): void {
  if (turn.plan.status === 'superseded') {
    refuse('conflict', `${turn.plan.key} is already superseded. ${turn.plan.endReason ?? ''}`.trim())
  }
  endPlan(turn, as, as === 'superseded' ? `The plan ${byKey} resumes it.` : `Archived in favour of the plan ${byKey}.`)
}
