import type { Check } from '@/lib/grounding/check'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { findOutsidePlan } from '@/lib/grounding/find-outside-plan'
import { proseOf } from '@/lib/grounding/queries'
import type { Snapshot } from '@/lib/repo/snapshot'
import { externalNames } from './external-names'

const NAMES_IN_QUERY = 4

/** The names of outside things and nothing else of the design. Null when it names none. */
export async function webQuery(check: Check, snapshot: Snapshot, planned: PlannedFile[]): Promise<string | null> {
  const { known, introduced } = externalNames(proseOf(check.subject).join('\n'))
  const paths = [...planned, ...snapshot.files].map(({ path }) => `/${path.toLowerCase()}`)
  const names = [...known]
  for (const name of introduced.slice(0, NAMES_IN_QUERY)) {
    const isOurs =
      paths.some((path) => path.includes(`/${name.toLowerCase()}/`)) ||
      snapshot.file(name) !== undefined ||
      (await findOutsidePlan(snapshot, check.planKey, name)) !== undefined
    if (!isOurs) names.push(name)
  }
  return names.length > 0 ? `${names.slice(0, NAMES_IN_QUERY).join(' ')} documentation` : null
}
