import { draftArtifact } from '@/lib/drafting/draft-artifact'
import type { ArtifactKind } from '@/lib/engine/plan/phases'
import type { Artifacts, Plan } from '@/lib/engine/plan/plan'
import type { Snapshot } from '@/lib/repo/snapshot'

export type Edits = { [Kind in ArtifactKind]?: (artifact: Artifacts[Kind]) => void }

/** All four artifacts in turn. An edit is made to its artifact before the next is drafted. */
export async function draftPlan(request: string, snapshot: Snapshot, edits: Edits = {}): Promise<Plan & Artifacts> {
  const blank = { scope: null, research: null, design: null, delivery: null }
  const plan = {
    key: '2027-01-04-001',
    createdAt: '2027-01-04T09:30:00.000Z',
    title: request,
    request,
    folders: snapshot.folders,
    tasks: [],
    baselineCommit: null,
    drafting: { design: {} },
    ...blank,
  } as unknown as Plan
  let ids = 0
  for (const kind of ['scope', 'research', 'design', 'delivery'] as const) {
    const { artifact } = await draftArtifact(kind, plan, snapshot, () => `id-${String(++ids)}`)
    edits[kind]?.(artifact as never)
    Object.assign(plan, { [kind]: artifact })
  }
  return plan as Plan & Artifacts
}
