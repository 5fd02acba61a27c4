import { isBlank, LIMITS } from '@/lib/engine/limits'
import { versionOf } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'

export const SCOPE_FIELD_OF = {
  problem: 'scope.problem',
  behavior: 'scope.intendedBehavior',
  success: 'scope.successCriteria',
} as const
export type ScopeTopic = keyof typeof SCOPE_FIELD_OF
export const SCOPE_TOPICS = Object.keys(SCOPE_FIELD_OF) as ScopeTopic[]

const PRAISE =
  /^(?:better|best|good|great|nicer?|improve\w*|enhance\w*|optimi[sz]e\w*|faster|quicker|easier|easy|simpler|cleaner|modern\w*|intuitive|friendly|prettier|polish\w*|bad|slow|confusing|happy|happier|properly|well)$/
const EMPTY =
  /^(?:an?|the|it|its|this|that|is|are|be|to|of|for|and|our|my|we|i|more|less|very|too|should|must|please|make|makes|made|fix|fixed|do|need|want|feels?|looks?|works?|things?|stuff|something|everything|app|product|site|users?|experience|ux)$/
/** What a draft falls back on where it cannot tell the outcome from the request. */
const PLACEHOLDER = /^A test of “.*” fails before|^The problem with .* no longer occurs|^(?:\S+ ){1,2}works?\.?$/s

/** Nobody could check it: it names nothing, or it praises a thing or two without a measure. */
export function isVague(text: string): boolean {
  if (isBlank(text)) return true
  if (/\d|[^\P{L}\p{Script=Latin}]/u.test(text)) return false
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? []
  const named = words.filter((word) => !PRAISE.test(word) && !EMPTY.test(word))
  return named.length === 0 || (named.length <= 2 && words.some((word) => PRAISE.test(word)))
}

export function saysNothing(text: string): boolean {
  return isVague(text) || PLACEHOLDER.test(text)
}

/** Adopting the first draft makes version 1. */
export function isAsDrafted(plan: Plan, field: string): boolean {
  return versionOf(plan, field) <= 1
}

export function needsShortForm(plan: Plan): boolean {
  const isLong = (text: string): boolean => Array.from(text.trim()).length > LIMITS.problemCharacters
  if (isLong(plan.scope?.problem ?? '')) return true
  return plan.pace === 'full' && isLong(plan.request) && isAsDrafted(plan, SCOPE_FIELD_OF.problem)
}

/** What the short interview has to ask. At pace speed, that is only what the plan cannot move on without. */
export function lackingTopics(plan: Plan): ScopeTopic[] {
  const { scope, phase, pace } = plan
  if (!scope || phase !== 'discover') return []
  const isMissing = pace === 'speed' ? isBlank : saysNothing
  const lacks: Record<ScopeTopic, boolean> = {
    problem: isMissing(scope.problem) || needsShortForm(plan),
    behavior: isMissing(scope.intendedBehavior),
    success: scope.successCriteria.every(({ text }) => isMissing(text)),
  }
  return SCOPE_TOPICS.filter((topic) => lacks[topic])
}
