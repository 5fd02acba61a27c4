import { draftDesign } from '@/lib/drafting/design/draft-design'
import { draftNewProduct } from '@/lib/drafting/engineering/new-product'
import { briefOf } from '@/lib/drafting/request/brief'
import { draftResearch } from '@/lib/drafting/research/draft-research'
import { EMPTY_BOARD, type Board } from '@/lib/drafting/scope/board'
import { draftScope } from '@/lib/drafting/scope/draft-scope'
import type { Delivery, Hazards } from '@/lib/engine/artifacts/delivery'
import type { Unit } from '@/lib/engine/artifacts/design'
import { changesData } from '@/lib/engine/generated/design-text'
import { withGeneratedDelivery } from '@/lib/engine/generated/generate'
import type { ArtifactKind } from '@/lib/engine/plan/phases'
import type { Draft, Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { changedFilesOf, testsOf } from '@/lib/engine/tasks/unit-rows'
import { testFinder } from '@/lib/grounding/impact/tests-of'
import type { Snapshot } from '@/lib/repo/snapshot'
import { confined } from './confine'
import { dependentsOf, isCode } from './paths'

const MANY_IMPORTERS = 10

function hazardsOf(units: Unit[], snapshot: Snapshot): Hazards {
  const existingCode = (among: Unit[]): string[] => {
    const files = among.flatMap(changedFilesOf).filter((file) => !changesData(file))
    return [...new Set(files.map(({ path }) => path))].filter((path) => isCode(path) && snapshot.file(path))
  }
  const testsFor = testFinder(snapshot)
  // A unit that extends an existing test has found one.
  const covered = existingCode(units.filter((unit) => testsOf(unit).some((path) => snapshot.file(path))))
  return {
    shared: existingCode(units)
      .map((path) => ({ path, importers: dependentsOf(path, snapshot).length }))
      .filter(({ importers }) => importers >= MANY_IMPORTERS)
      .sort((a, b) => b.importers - a.importers),
    untested: existingCode(units).filter((path) => !covered.includes(path) && testsFor(path).length === 0),
  }
}

function draftDelivery(plan: Plan, snapshot: Snapshot): Delivery {
  const design =
    plan.design ?? refuse('invalid', 'The Plan is drafted from the Design. Go back to Design and draft that first.')
  const tierPreference = plan.delivery?.tierPreference ?? null
  return withGeneratedDelivery(
    { ...plan, design },
    { overview: '', operations: '', risks: [], tierPreference, hazards: hazardsOf(design.units, snapshot) },
  )
}

/** Drafts from the request, the earlier artifacts as people left them, and one commit of the repository. */
export async function draftArtifact(
  kind: ArtifactKind,
  plan: Plan,
  whole: Snapshot,
  newId: () => string,
  board: Board = EMPTY_BOARD,
): Promise<Draft> {
  const snapshot = whole.within(plan.folders)
  switch (kind) {
    case 'scope':
      return { kind, artifact: await draftScope(plan, snapshot, newId, board) }
    case 'research':
      return { kind, artifact: await draftResearch(briefOf(plan), snapshot, newId) }
    case 'design':
      return {
        kind,
        artifact:
          (await draftNewProduct(plan, snapshot, newId)) ?? (await draftDesign(plan, confined(snapshot), newId)),
      }
    case 'delivery':
      return { kind, artifact: draftDelivery(plan, snapshot) }
  }
}
