import { filledAnswer } from '@/lib/engine/engineering/filled-answers'
import { suggestedPace } from '@/lib/engine/plan/pace'
import type { Plan } from '@/lib/engine/plan/plan'
import type { FilledAnswer } from './interview'
import { isAsDrafted, needsShortForm, saysNothing, SCOPE_FIELD_OF } from './scope-lacks'
import type { Topic } from './topics'

/** An answer to confirm or correct. */
export interface Suggestion extends FilledAnswer {
  from: 'repository' | 'request' | 'short-form'
}

function fromScope(plan: Plan, topic: Topic): string[] {
  const { scope, request } = plan
  const isBrief = suggestedPace(request) === 'speed'
  if (topic === 'oneLine') return isBrief ? [request.trim()] : []
  if (!scope || (topic !== 'problem' && topic !== 'success')) return []
  // What is drafted from a single sentence only repeats it.
  if (isBrief && isAsDrafted(plan, SCOPE_FIELD_OF[topic])) return []
  return topic === 'problem' ? [scope.problem] : scope.successCriteria.map(({ text }) => text)
}

export function suggestionFor(plan: Plan, topic: Topic): Suggestion | null {
  const text = fromScope(plan, topic)
    .filter((each) => !saysNothing(each))
    .join('\n')
  if (text !== '')
    return { text, citations: [], from: topic === 'problem' && needsShortForm(plan) ? 'short-form' : 'request' }
  // The repository's own line describes the whole product, and would pass for this plan's intended behavior.
  const filled = topic === 'oneLine' ? null : filledAnswer(plan, topic)
  return filled && { ...filled, from: 'repository' }
}
