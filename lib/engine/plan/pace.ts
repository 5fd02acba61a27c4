import { z } from 'zod'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { assessRisk } from '@/lib/engine/assessment/risk'
import type { Pace, Plan } from './plan'
import { record, recordAutomatic, type Handlers, type Turn } from './turn'

const SMALL_CHARACTERS = 200
const SMALL_SENTENCES = 2

/** A request of a sentence or two, on one line, looks like a small change. */
export function suggestedPace(request: string): Pace {
  const text = request.trim()
  const sentences = text.split(/[.!?]\s+|[。！？](?=.)/u).length
  return text.length <= SMALL_CHARACTERS && sentences <= SMALL_SENTENCES && !text.includes('\n') ? 'speed' : 'full'
}

/** At pace speed a plan stops only at Develop, where its whole draft is on one screen, and before its tasks. */
export function carriesOn({ pace, phase }: Plan): boolean {
  return pace === 'speed' && phase !== 'develop' && phase !== 'complete'
}

/** People's judgements are left out, so that dismissing a risk cannot keep a large change on the short path. */
function whyTooLarge({ research, design }: Plan): string | null {
  if (!research) return null
  const { judged } = assessRisk(research, design)
  if (judged === 'HIGH' || judged === 'CRITICAL') return `its risk is ${judged.toLowerCase()}`
  if (!design) return null
  const unjudged = {
    ...research,
    raisedRisk: null,
    riskAreas: research.riskAreas.map((area) => ({ ...area, judgement: null })),
  }
  const { level } = assessComplexity(unjudged, { ...design, scoreOverrides: {} })
  return level === 'HIGH' || level === 'VERY_HIGH'
    ? `its complexity is ${level === 'HIGH' ? 'high' : 'very high'}`
    : null
}

function takeFullPace(plan: Plan, because: string): void {
  plan.pace = 'full'
  plan.escalatedBecause = because
  plan.advancing = false
}

export function escalateIfNeeded(turn: Turn): void {
  const { plan, allowSpeed } = turn
  if (plan.pace !== 'speed') return
  const because = allowSpeed ? whyTooLarge(plan) : 'its repository does not allow quick plans'
  if (because === null) return
  takeFullPace(plan, because)
  recordAutomatic(turn, 'plan.escalated', `turned the quick plan into a full plan, because ${because}`)
}

export const paceCommandSchemas = [z.object({ type: z.literal('escalate') })] as const

export const paceHandlers: Handlers<typeof paceCommandSchemas> = {
  escalate(turn) {
    if (turn.plan.pace === 'full') return
    takeFullPace(turn.plan, `${turn.actor?.name ?? 'someone'} asked for it`)
    record(turn, 'plan.escalated', 'turned the quick plan into a full plan')
  },
}
