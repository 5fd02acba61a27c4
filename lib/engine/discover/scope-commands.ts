import { z } from 'zod'
import type { RequirementConflict, Scope } from '@/lib/engine/artifacts/scope'
import { LIMITS, requiredText } from '@/lib/engine/limits'
import { setField } from '@/lib/engine/plan/edit-commands'
import type { Plan } from '@/lib/engine/plan/plan'
import { personActing, record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'

const pathsSchema = z
  .tuple([z.string(), z.string()])
  .refine(([one, other]) => one !== other, 'Choose two different requirements.')

export const scopeCommandSchemas = [
  z.object({ type: z.literal('answerDomain'), answer: z.enum(['go-on', 'is-software']) }),
  z.object({
    type: z.literal('flagConflict'),
    paths: pathsSchema,
    reason: requiredText('A reason', LIMITS.lineCharacters),
  }),
  z.object({
    type: z.literal('settleConflict'),
    paths: pathsSchema,
    decision: requiredText('A decision', LIMITS.lineCharacters),
  }),
] as const

/** Whether "go on with generic guidance, or abort?" is still to be answered. Leaving Discover answers it too. */
export function asksAboutDomain({ scope, research, takesGenericGuidance }: Plan): boolean {
  return scope?.domain === 'non-software' && !takesGenericGuidance && research === null
}

export function openConflicts(scope: Scope | null): RequirementConflict[] {
  return scope?.conflicts?.filter(({ settled }) => settled === null) ?? []
}

function isBetween(paths: string[], conflict: RequirementConflict): boolean {
  return paths.every((path) => conflict.paths.includes(path))
}

/** A new draft's conflicts, with what people said of the requirements that it still has. */
export function withJudgedConflicts(draft: Scope, earlier: Scope | null): Scope {
  const judged = (earlier?.conflicts ?? []).filter(
    ({ paths, flaggedBy, settled }) =>
      (flaggedBy !== null || settled !== null) &&
      paths.every((path) => draft.requirements.some((requirement) => requirement.path === path)),
  )
  if (judged.length === 0) return draft
  const found = draft.conflicts?.filter(({ paths }) => !judged.some((conflict) => isBetween(paths, conflict))) ?? []
  return { ...draft, conflicts: [...judged, ...found] }
}

function requireScope({ plan }: Turn): Scope {
  return plan.scope ?? refuse('conflict', 'The plan has no Scope yet.')
}

export const scopeHandlers: Handlers<typeof scopeCommandSchemas> = {
  answerDomain(turn, { answer }) {
    const { plan } = turn
    if (!asksAboutDomain(plan)) return
    if (answer === 'is-software') {
      setField(turn, 'scope.domain', 'software', 'said that the request is about software')
    } else {
      plan.takesGenericGuidance = true
      record(turn, 'scope.generic-guidance', 'chose to plan it although it may not be about software')
    }
    // With no other reason for the pause, it has just been answered.
    if (plan.checkpoint?.reasons.length === 1 && plan.mode !== 'detailed') plan.advancing = true
  },

  flagConflict(turn, { paths, reason }) {
    const scope = requireScope(turn)
    const unknown = paths.find((path) => !scope.requirements.some((requirement) => requirement.path === path))
    if (unknown !== undefined) refuse('not_found', `${unknown} is not among the Scope’s requirements.`)
    const others = scope.conflicts?.filter((conflict) => !isBetween(paths, conflict)) ?? []
    scope.conflicts = [...others, { paths, reason, flaggedBy: personActing(turn).name, settled: null }]
    record(turn, 'scope.conflict-flagged', `flagged a conflict between ${paths.join(' and ')}`, { paths, reason })
  },

  settleConflict(turn, { paths, decision }) {
    const conflict = openConflicts(requireScope(turn)).find((candidate) => isBetween(paths, candidate))
    if (!conflict) refuse('stale', 'Someone has already settled this conflict.')
    conflict.settled = { decision, by: personActing(turn).name }
    record(turn, 'scope.conflict-settled', `settled the conflict between ${paths.join(' and ')}`, { paths, decision })
  },
}
