import { listOf } from '@/lib/text/wording'
import type { PlanMatch } from '@/lib/engine/gates/evidence'
import type { EarlierPlan } from '@/lib/grounding/check'
import { forEachWord, termsOfWord } from '@/lib/text/index-terms'

const LISTED_PLANS = 3
const SHARED_WORDS = 2
/** Of the two texts' words, on average. */
const SHARED_SHARE = 0.4

/** A text's words by their stems. */
function wordsOf(text: string): Map<string, string> {
  const words = new Map<string, string>()
  forEachWord(text, (word) => {
    const { parts, pieces } = termsOfWord(word)
    parts.forEach((stem, index) => words.set(stem, pieces[index] ?? stem))
  })
  return words
}

/** Earlier plans about the same thing. They are worth reading, but prove nothing about the code, so never count. */
export function likePlans(problem: string, plans: EarlierPlan[]): PlanMatch[] {
  const ours = wordsOf(problem)
  return plans
    .map((plan) => {
      const theirs = wordsOf(`${plan.title}\n${plan.problem}`)
      const shared = [...ours].filter(([stem]) => theirs.has(stem)).map(([, word]) => word)
      return { plan, shared, share: (2 * shared.length) / (ours.size + theirs.size) }
    })
    .filter(({ shared, share }) => shared.length >= SHARED_WORDS && share >= SHARED_SHARE)
    .sort((a, b) => b.share - a.share)
    .slice(0, LISTED_PLANS)
    .map(({ plan, shared }) => ({ key: plan.key, title: plan.title, reasons: [`Also about ${listOf(shared, 5)}`] }))
}
