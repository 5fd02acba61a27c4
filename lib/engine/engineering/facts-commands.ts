import { record, type Turn } from '@/lib/engine/plan/turn'
import type { Fact } from './facts'

/** Has the worker read what the repository already answers. */
export function requestFacts(turn: Turn): void {
  const jobId = turn.newId()
  turn.plan.facts = { ...turn.plan.facts, jobId, failure: null }
  turn.jobs.push({ name: 'study-repository', purpose: 'facts', jobId })
}

export interface FactsRead {
  type: 'factsRead'
  jobId: string
  outcome: { found: Fact[] } | { failure: string }
}

export function factsRead(turn: Turn, { jobId, outcome }: FactsRead): void {
  const { facts } = turn.plan
  if (facts.jobId !== jobId) return
  turn.plan.facts = { ...facts, ...outcome, jobId: null }
  if ('failure' in outcome) record(turn, 'facts.failed', `could not read the repository. ${outcome.failure}`)
  else record(turn, 'facts.read', 'looked for answers in the repository', { found: outcome.found.length })
}
