import type { Occurrence, Snapshot } from '@/lib/repo/snapshot'
import { isOwnFile } from './own-files'

const FIRST_TRY = 20
/** More files than publishing one plan can write. */
const SECOND_TRY = 1_100

/** A place that holds this exact text, other than the plan's own published files. */
export async function findOutsidePlan(
  snapshot: Snapshot,
  planKey: string | null,
  text: string,
): Promise<Occurrence | undefined> {
  const isElsewhere = ({ path }: Occurrence): boolean => !isOwnFile(planKey, path)
  const first = await snapshot.findText(text, FIRST_TRY)
  if (first.length < FIRST_TRY || first.some(isElsewhere)) return first.find(isElsewhere)
  return (await snapshot.findText(text, SECOND_TRY)).find(isElsewhere)
}
