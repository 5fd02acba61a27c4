import { countOf, listOf } from '@/lib/text/wording'
import type { Plan } from '@/lib/engine/plan/plan'
import { uncoveredCriteria } from './coverage'
import { staleWords, unaskedCriteria } from './left-behind'

export function staleWordsMessage(plan: Plan): string | null {
  const { places, words } = staleWords(plan)
  if (words.length === 0) return null
  const quoted = listOf(words.map((word) => `“${word}”`))
  return `The Problem no longer says ${quoted}, which still ${words.length === 1 ? 'stands' : 'stand'} in ${listOf(places)}.`
}

/** Where the parts of a plan disagree. While there is any, no check of its design gives high confidence. */
export function doubtsOf(plan: Plan): string[] {
  const uncovered = uncoveredCriteria(plan).length
  const unasked = unaskedCriteria(plan).length
  const { names } = plan.leftBehind
  return [
    uncovered > 0 && `No unit delivers ${countOf(uncovered, 'success criterion', 'success criteria')} of the Scope.`,
    unasked > 0 && `The units still have ${countOf(unasked, 'criterion', 'criteria')} that the Scope has dropped.`,
    names.length > 0 && `The plan’s text still names ${listOf(names)}, which its units no longer have.`,
    staleWordsMessage(plan),
  ].filter((doubt) => typeof doubt === 'string')
}
