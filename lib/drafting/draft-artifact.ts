import { draftDesign } from '@/lib/drafting/design/draft-design'
import { draftNewProduct } from '@/lib/drafting/engineering/new-product'
import { briefOf } from '@/lib/drafting/request/brief'
import { draftResearch } from '@/lib/drafting/research/draft-research'
import { EMPTY_BOARD, type Board } from '@/lib/drafting/scope/board'
import { draftScope } from '@/lib/drafting/scope/draft-scope'
import type { ArtifactKind } from '@/lib/engine/plan/phases'
import type { Draft, Plan } from '@/lib/engine/plan/plan'
import type { Snapshot } from '@/lib/repo/snapshot'
import { draftDelivery } from './draft-delivery'

/** Drafts from the request, the earlier artifacts as people left them, and one commit of the repository. */
export async function draftArtifact(
  kind: ArtifactKind,
  plan: Plan,
  snapshot: Snapshot,
  newId: () => string,
  board: Board = EMPTY_BOARD,
): Promise<Draft> {
  switch (kind) {
    case 'scope':
      return { kind, artifact: await draftScope(plan, snapshot, newId, board) }
    case 'research':
      return { kind, artifact: await draftResearch(briefOf(plan), snapshot, newId) }
    case 'design':
      return {
        kind,
        artifact: (await draftNewProduct(plan, snapshot, newId)) ?? (await draftDesign(plan, snapshot, newId)),
      }
    case 'delivery':
      return { kind, artifact: draftDelivery(plan, snapshot) }
  }
}
