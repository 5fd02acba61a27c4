import type { ActiveRun } from '@/lib/engine/gates/gate'
import { checkOfGate } from '@/lib/grounding/check'
import type { Database } from '@/lib/server/core/database/client'
import { environment, type Environment } from '@/lib/server/core/environment'
import type { JobNamed } from '@/lib/server/core/jobs'
import { earlierPlans } from '@/lib/server/plans/earlier-plans'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { webProviderOf } from '@/lib/server/providers/web-search'
import { checkInThread } from '@/lib/worker/thread/check-in-thread'
import { failedEvidence } from './job-failure'
import { doPlanJob } from './plan-job'

/** Checks a plan at one of its gates, and reports the evidence. */
export function runGate(
  db: Database,
  job: JobNamed<'run-gate'>,
  shutdown: AbortSignal,
  settings: Environment = environment(),
): Promise<void> {
  const { planId, gate, runId } = job
  const progressed = async (step: Exclude<ActiveRun['step'], 'queued'>): Promise<void> => {
    await reportToPlan(db, planId, { type: 'runProgressed', gate, runId, step })
  }

  return doPlanJob(db, job, shutdown, {
    isWanted: (plan) => plan.gates[gate].run?.id === runId,
    onStart: () => progressed('preparing'),
    async run(plan, place, signal) {
      const result = await checkInThread({
        place,
        check: checkOfGate(plan, gate, await earlierPlans(db, planId)),
        web: webProviderOf(settings),
        timeLimitFactor: settings.timeLimitFactor,
        signal,
        onReady: () => progressed('checking'),
      })
      return { type: 'runFinished', gate, runId, ...result }
    },
    failed(message, plan) {
      const evidence = failedEvidence(checkOfGate(plan, gate, []).tier, message)
      return { type: 'runFinished', gate, runId, evidence, citations: [] }
    },
  })
}
