import type { Recommendation } from '@/lib/engine/engineering/engineering'
import type { Plan } from '@/lib/engine/plan/plan'
import { after, afterReport, COMMIT, makeCitation, makePlan } from '@/lib/engine/testing/make-plan'

export function makeRecommendation(changes: Partial<Recommendation> = {}): Recommendation {
  const way = (name: string) => ({
    name,
    choice: `Use ${name}.`,
    gain: 'It is free.',
    cost: 'It is new here.',
    overEngineered: false,
  })
  return {
    matter: 'data-store',
    option: 'postgres',
    context: 'Exports have to be kept.',
    choice: 'Keep exports in Postgres.',
    reason: 'It is in use (`src/export/step1.ts`, line 1).',
    consequences: 'It needs a migration.',
    alternatives: [way('SQLite'), way('MongoDB')],
    confidence: 'HIGH',
    confidenceReason: 'The repository shows it.',
    overEngineering: null,
    citations: [makeCitation()],
    ...changes,
  }
}

export const HOSTING = makeRecommendation({
  matter: 'hosting',
  option: 'managed-host',
  choice: 'Run it on a managed host.',
})
export const CRITERION = makeRecommendation({
  matter: 'success-criteria',
  option: 'flow',
  choice: 'A newcomer exports unaided',
})

/** Delivers the advice that the plan waits for. */
export function withAdvice(plan: Plan, recommendations = [makeRecommendation(), HOSTING, CRITERION]): Plan {
  const advice = {
    commit: COMMIT,
    diagnosis: { summary: 'Little is open.', known: [], gaps: [], leftOut: [] },
    recommendations,
  }
  return afterReport(plan, { type: 'advised', jobId: plan.engineering.jobId, outcome: { advice } })
}

/** A plan with three undecided decisions: a data store, hosting and a success criterion. */
export function withProposal(plan = makePlan('discover')): Plan {
  return withAdvice(after(plan, { type: 'switchToEngineering' }))
}

/** A decision's number and version, as a person who is looking at it would send them. */
export function seen(plan: Plan, number: number) {
  return { number, version: plan.engineering.decisions.find((each) => each.number === number).version }
}

export const approve = (plan: Plan, number: number) => after(plan, { type: 'approveDecision', ...seen(plan, number) })
export const reject = (plan: Plan, number: number, reason = 'Too dear.') =>
  after(plan, { type: 'rejectDecision', ...seen(plan, number), reason })
