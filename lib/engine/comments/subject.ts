import { z } from 'zod'
import { unitLabel } from '@/lib/engine/artifacts/design'
import { LIMITS } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'

/** A section's id starts with its artifact. Threads are stored under these ids, so none may be renamed. */
const SECTION_NAMES: Record<string, string> = {
  plan: 'The whole plan',
  'scope.problem': 'Problem',
  'scope.intendedBehavior': 'Intended behavior',
  'scope.successCriteria': 'Success criteria',
  'scope.additionalContext': 'Additional context',
  'research.summary': 'Findings',
  'research.patterns': 'Patterns',
  'research.riskAreas': 'Risk',
  'research.keyTerms': 'Key terms',
  'research.stack': 'Stack',
  'research.constraints': 'Constraints',
  'research.externalFindings': 'External findings',
  'design.approach': 'Approach',
  'design.technicalDesign': 'High-level design',
  'design.units': 'Implementation units',
  'design.alternatives': 'Alternatives considered',
  'design.complexity': 'Complexity',
  'design.rolloutNotes': 'Rollout notes',
  'delivery.overview': 'Overview',
  'delivery.tier': 'Depth',
  'delivery.risks': 'Risks and mitigation',
  'delivery.operations': 'Operations',
}

export function isCommentedSection(id: string): boolean {
  return Object.hasOwn(SECTION_NAMES, id)
}

export const subjectSchema = z.object({
  kind: z.enum(['section', 'unit', 'criterion', 'match', 'task']),
  /** Permanent. A match goes by its path, commit or URL, which is the same in every run that finds it. */
  id: z.string().min(1).max(LIMITS.lineCharacters),
})
export type Subject = z.infer<typeof subjectSchema>

export const WHOLE_PLAN: Subject = { kind: 'section', id: 'plan' }

export function subjectKey({ kind, id }: Subject): string {
  return `${kind}:${id}`
}

export interface FoundSubject {
  about: string
  /** The artifact that holds it, or `tasks`, `evidence` or `plan`. */
  part: string
}

function findCriterion({ scope, design }: Plan, id: string): FoundSubject | null {
  const holders = [
    { label: 'the Scope', part: 'scope', criteria: scope?.successCriteria ?? [] },
    ...(design?.units ?? []).map((unit) => ({ label: unitLabel(unit), part: 'design', criteria: unit.criteria })),
  ]
  for (const { label, part, criteria } of holders) {
    const criterion = criteria.find((each) => each.id === id)
    if (criterion) return { about: `Criterion of ${label}: ${criterion.text}`, part }
  }
  return null
}

/** A subject as it reads now. Null when the plan does not have it, or no longer does. */
export function findSubject(plan: Plan, { kind, id }: Subject): FoundSubject | null {
  switch (kind) {
    case 'section': {
      const about = isCommentedSection(id) ? SECTION_NAMES[id] : undefined
      return about ? { about, part: id.replace(/\..*/, '') } : null
    }
    case 'unit': {
      const unit = plan.design?.units.find((each) => each.id === id)
      return unit ? { about: `${unitLabel(unit)} ${unit.name}`, part: 'design' } : null
    }
    case 'criterion':
      return findCriterion(plan, id)
    case 'task': {
      const task = plan.tasks.find((each) => each.id === id)
      return task ? { about: `${task.label} ${task.title}${task.retired ? ' (retired)' : ''}`, part: 'tasks' } : null
    }
    case 'match':
      return { about: `Match ${id}`, part: 'evidence' }
  }
}
