import { changedPathsOf } from '@/lib/engine/collisions/footprint'
import { dismissalKey } from '@/lib/engine/gates/review'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Turn } from '@/lib/engine/plan/turn'
import type { MissedFile, Omissions } from './commits'

export interface OmissionsFound {
  type: 'omissionsFound'
  /** Null once no commit backs a task. */
  omissions: Omissions | null
}

export function omissionsFound({ plan }: Turn, { omissions }: OmissionsFound): void {
  if (omissions) plan.omissions = omissions
  else delete plan.omissions
}

/** The key that the same finding on the design has, so that it is dismissed only once. */
export function missedFileKey({ path }: MissedFile): string {
  return dismissalKey({ path, intent: path.includes('*') ? 'create' : 'modify' })
}

/** Those that nobody has dismissed, or has since added to the plan. */
export function openOmissions(plan: Plan): MissedFile[] {
  if (!plan.omissions?.files.length) return []
  const [planned, dismissed = []] = [changedPathsOf(plan), plan.design?.dismissedFindings]
  return plan.omissions.files.filter((file) => !planned.includes(file.path) && !dismissed.includes(missedFileKey(file)))
}
