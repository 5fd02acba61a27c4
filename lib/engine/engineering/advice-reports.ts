import { countOf } from '@/lib/text/wording'
import { record, type Turn } from '@/lib/engine/plan/turn'
import { sameJson } from '@/lib/engine/same-json'
import type { Advice, Engineering, ProposedDecision, Recommendation } from './engineering'

export interface Advised {
  type: 'advised'
  jobId: string
  outcome: { advice: Advice } | { failure: string }
}

/** Whether a person's earlier word leaves no room for this recommendation. */
function isAnswered(recommendation: Recommendation, touched: ProposedDecision[]): boolean {
  return touched.some(
    ({ matter, option, verdict }) =>
      matter === recommendation.matter && (verdict?.approved !== false || option === recommendation.option),
  )
}

/** What a person has decided or edited stays as it is. The rest follows the new advice, and keeps its number. */
function propose(engineering: Engineering, recommendations: Recommendation[]): void {
  const touched = engineering.decisions.filter(({ verdict, editedBy }) => verdict ?? editedBy)
  const proposed = recommendations
    .filter((recommendation) => !isAnswered(recommendation, touched))
    .map((recommendation): ProposedDecision => {
      const earlier = engineering.decisions.find(
        (each) => each.matter === recommendation.matter && !touched.includes(each),
      )
      if (!earlier)
        return { ...recommendation, number: engineering.nextNumber++, version: 0, editedBy: null, verdict: null }
      const renewed = { ...earlier, ...recommendation }
      return sameJson(renewed, earlier) ? earlier : { ...renewed, version: earlier.version + 1 }
    })
  engineering.decisions = [...touched, ...proposed].toSorted((a, b) => a.number - b.number)
}

export function advised(turn: Turn, { jobId, outcome }: Advised): void {
  const { engineering } = turn.plan
  if (engineering?.jobId !== jobId) return
  Object.assign(engineering, outcome, { jobId: null })
  if ('failure' in outcome) {
    record(turn, 'engineering.failed', `could not make recommendations. ${outcome.failure}`)
    return
  }
  propose(engineering, outcome.advice.recommendations)
  const open = engineering.decisions.filter(({ verdict }) => !verdict).length
  record(turn, 'engineering.proposed', `put up ${countOf(open, 'decision')} for approval`, {
    commit: outcome.advice.commit,
  })
}
