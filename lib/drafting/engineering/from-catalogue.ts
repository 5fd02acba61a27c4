import { capitalised } from '@/lib/text/wording'
import type { Area } from '@/lib/engine/engineering/areas'
import type { Recommendation } from '@/lib/engine/engineering/engineering'
import type { Situation } from './situation'
import { choiceOf, costOf, otherWays, overEngineeringAmong, weigh, type Stack, type Weighed } from './weigh'

const CLEAR_LEAD = 2

function confidenceOf(
  best: Weighed,
  next: Weighed | undefined,
  { isNew }: Situation,
): Pick<Recommendation, 'confidence' | 'confidenceReason'> {
  if (best.wish?.isFirm) return { confidence: 'HIGH', confidenceReason: 'You asked for it.' }
  if (!best.wish && best.reasons.length === 0) {
    return {
      confidence: 'LOW',
      confidenceReason: 'It is the usual choice; none of your answers speaks for it in particular.',
    }
  }
  if (next && best.score - next.score < CLEAR_LEAD) {
    return { confidence: 'LOW', confidenceReason: `Your answers fit the first alternative about as well.` }
  }
  return {
    confidence: 'MEDIUM',
    confidenceReason: `It follows from your answers; ${isNew ? 'there is no code yet to check it against' : 'nothing in the repository confirms it'}.`,
  }
}

/** The catalogue's best option for an area, and the tool that it names. Null when every one has been rejected. */
export function fromCatalogue(
  area: Area,
  context: string,
  situation: Situation,
  stack: Stack,
): { recommendation: Recommendation; tool: string | null } | null {
  const { fitting, unfitting } = weigh(area, situation, stack)
  const [best, ...others] = fitting
  if (!best || best.overEngineered) return null
  const { option, tool, wish, reasons } = best
  const asked = wish && !context.includes(wish.because.slice(1)) ? [`${capitalised(wish.because)}.`] : []
  const recommendation: Recommendation = {
    matter: area,
    option: option.id,
    context,
    choice: choiceOf(best),
    reason: [option.gain, ...asked, ...reasons].join(' '),
    consequences: costOf(best),
    alternatives: otherWays([...others, ...unfitting], situation),
    ...confidenceOf(best, others[0], situation),
    overEngineering: overEngineeringAmong(others, situation),
    citations: [],
  }
  return { recommendation, tool }
}
