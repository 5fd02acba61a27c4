import type { ArtifactKind, Draft, Plan } from '@/lib/engine/plan/plan'
import type { Snapshot } from '@/lib/repo/snapshot'
import { draftDelivery } from './draft-delivery'
import { draftDesign } from './design/draft-design'
import { draftNewProduct } from './engineering/new-product'
import { briefOf } from './request/brief'
import { draftResearch } from './research/draft-research'
import { EMPTY_BOARD, type Board } from './scope/board'
import { draftScope } from './scope/draft-scope'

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
