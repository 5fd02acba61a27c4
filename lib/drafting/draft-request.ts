import { randomUUID } from 'node:crypto'
import { ARTIFACT_OF } from '@/lib/engine/plan/phases'
import type { Artifacts, Plan } from '@/lib/engine/plan/plan'
import { blankPlan, planKey } from '@/lib/engine/plan/start-plan'
import type { Snapshot } from '@/lib/repo/snapshot'
import { draftArtifact } from './draft-artifact'

/** The plan that the board would draft for a request if nobody edited it. `from` is a commit to follow. */
export async function draftRequest(request: string, snapshot: Snapshot, from?: string): Promise<Plan & Artifacts> {
  const now = new Date().toISOString()
  const plan = blankPlan(
    { key: planKey(now.slice(0, 10), 1), request, mode: 'smart', pace: 'full' },
    { actor: { id: 'groundplan', name: 'Groundplan' }, now, newId: randomUUID },
  )
  plan.drafting.design.from = from
  for (const kind of Object.values(ARTIFACT_OF)) {
    const { artifact } = await draftArtifact(kind, plan, snapshot, randomUUID)
    Object.assign(plan, { [kind]: artifact })
  }
  return { ...plan, phase: 'complete' } as Plan & Artifacts
}
