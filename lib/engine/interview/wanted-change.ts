import type { Plan } from '@/lib/engine/plan/plan'
import { SCOPE_FIELD_OF, saysNothing } from './scope-lacks'

/**
 * What is to be built, where the survey has made the Scope's problem an account of today's trouble. Drafts that led with
 * that would name their files after the complaint.
 */
export function wantedChange({
  request,
  scope,
  interview,
}: Pick<Plan, 'request' | 'scope'> & Partial<Pick<Plan, 'interview'>>): string | null {
  if (!scope || interview?.kind !== 'survey' || interview.written[SCOPE_FIELD_OF.problem] === undefined) return null
  const [headline = ''] = scope.intendedBehavior.trim().split('\n')
  return [headline, request].find((text) => !text.startsWith('- ') && !saysNothing(text)) ?? null
}
