import type { Findings, WebMatch } from '@/lib/engine/gates/evidence'
import { GATE_RULES, type GateId, type GroundingTier } from '@/lib/engine/gates/gate'
import { subjectOf, type Subject } from '@/lib/engine/gates/subject'
import type { Plan } from '@/lib/engine/plan/plan'
import type { FoundCitation } from '@/lib/engine/plan/drift'
import type { Snapshot } from '@/lib/repo/snapshot'

export interface EarlierPlan {
  key: string
  title: string
  problem: string
}

/** What one run is asked to check. Plain data, so that it can cross into a thread. */
export interface Check {
  tier: GroundingTier
  subject: Subject
  /** The plan whose own commits must not match. */
  planKey: string | null
  baselineCommit: string | null
  /** The paths of completed tasks. */
  completed: { unitId: string; path: string }[]
  earlierPlans: EarlierPlan[]
}

/** Rejects with an error whose message is fit to show. */
export type WebSearch = (query: string) => Promise<WebMatch[]>

/** What a run reads. */
export interface Surroundings {
  snapshot: Snapshot
  gitDir: string
  /** Null when no provider is set. */
  web: WebSearch | null
}

export interface Outcome {
  findings: Findings
  citations: FoundCitation[]
}

export function completedPaths(tasks: Plan['tasks']): Check['completed'] {
  return tasks.flatMap(({ status, unitId, files, test }) => {
    if (status !== 'completed' || unitId === null) return []
    const paths = [...files.create, ...files.modify, ...files.delete, ...(test === null ? [] : [test])]
    return paths.map((path) => ({ unitId, path }))
  })
}

export function checkOfGate(plan: Plan, gate: GateId, earlierPlans: EarlierPlan[]): Check {
  return {
    tier: plan.gates[gate].run?.tier ?? GATE_RULES[gate].tier,
    subject: subjectOf(plan, gate),
    planKey: plan.key,
    baselineCommit: plan.baselineCommit,
    completed: completedPaths(plan.tasks),
    earlierPlans,
  }
}

/** A check of any text, outside a plan. */
export function checkOfText(text: string, tier: GroundingTier): Check {
  const subject = { problem: text, keyTerms: [], patternPaths: [], design: null }
  return { tier, subject, planKey: null, baselineCommit: null, completed: [], earlierPlans: [] }
}
