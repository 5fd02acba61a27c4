import { briefOf } from '@/lib/drafting/request/brief'
import { code, withStop } from '@/lib/drafting/request/words'
import type { Delivery } from '@/lib/engine/artifacts/delivery'
import { unitLabel, type Design } from '@/lib/engine/artifacts/design'
import { folderOf } from '@/lib/engine/assessment/path-roles'
import { countOf, listOf, shortened } from '@/lib/engine/assessment/wording'
import { isBlank } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import type { Snapshot } from '@/lib/repo/snapshot'
import { operationsFor } from './operations'
import { riskRowsFor } from './risk-rows'

export function draftDelivery(plan: Plan, snapshot: Snapshot, newId: () => string): Delivery {
  const design =
    plan.design ?? refuse('invalid', 'The Plan is drafted from the Design. Go back to Develop and draft that first.')
  return {
    overview: overviewOf(plan, design),
    tierPreference: plan.delivery?.tierPreference ?? null,
    risks: riskRowsFor(plan.research, design.units, snapshot).map((row) => ({ id: newId(), ...row })),
    operations: operationsFor(plan.research, design, briefOf(plan).criteria),
  }
}

/** Risk, complexity and tier are left out: they are recomputed on every edit, and this text is not. */
function overviewOf({ scope, title }: Plan, { units }: Design): string {
  const problem = withStop(shortened(scope?.problem.trim() || title, 2_000))
  const behaviour = shortened(scope?.intendedBehavior.trim() ?? '', 5_000)
  const outcome =
    isBlank(behaviour) || behaviour === problem
      ? ''
      : `When it is done:${behaviour.startsWith('-') ? '\n\n' : ' '}${behaviour}`

  const paths = [
    ...new Set(units.flatMap(({ files }) => files.filter(({ intent }) => intent !== 'test').map(({ path }) => path))),
  ]
  const folders = [...new Set(paths.map(folderOf))].map((folder) => (folder ? code(folder) : 'the repository’s root'))
  const reach = paths.length <= 2 ? listOf(paths.map(code)) : `${countOf(paths.length, 'file')} in ${listOf(folders)}`
  const steps =
    units.length > 1
      ? `, in ${units.length} units: ${listOf(
          units.map((unit) => `${unitLabel(unit)} (${unit.name})`),
          6,
        )}`
      : ''
  return [problem, outcome, paths.length > 0 ? `The work touches ${reach}${steps}.` : ''].filter(Boolean).join('\n\n')
}
