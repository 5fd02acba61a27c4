import { dependentsOf, isCode } from '@/lib/drafting/paths'
import type { Delivery, Hazards } from '@/lib/engine/artifacts/delivery'
import type { Unit } from '@/lib/engine/artifacts/design'
import { changesData } from '@/lib/engine/generated/design-text'
import { withGeneratedDelivery } from '@/lib/engine/generated/generate'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { changedFilesOf, testsOf } from '@/lib/engine/tasks/unit-rows'
import { testFinder } from '@/lib/grounding/impact/tests-of'
import type { Snapshot } from '@/lib/repo/snapshot'

export const MANY_IMPORTERS = 10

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

export function draftDelivery(plan: Plan, snapshot: Snapshot): Delivery {
  const design =
    plan.design ?? refuse('invalid', 'The Plan is drafted from the Design. Go back to Develop and draft that first.')
  const tierPreference = plan.delivery?.tierPreference ?? null
  return withGeneratedDelivery(
    { ...plan, design },
    { overview: '', operations: '', risks: [], tierPreference, hazards: hazardsOf(design.units, snapshot) },
  )
}
