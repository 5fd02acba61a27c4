import type { Announcement, PlanSubject } from '@/lib/engine/live-message'
import { patchBetween } from '@/lib/engine/live/patch'
import type { Plan } from '@/lib/engine/plan/plan'

/**
 * `after` is the plan as stored. A change that raises no revision carries no patch: a browser could not tell whether
 * its copy already holds it.
 */
export function decisionMessage(
  workspaceId: string,
  before: Plan | undefined,
  after: Plan,
  also: { inbox: boolean; files: boolean },
): Announcement {
  const touched: PlanSubject[] = ['state']
  if (also.inbox) touched.push('inbox')
  // A collision names the other plan by its title.
  if (also.files || (before && before.title !== after.title)) touched.push('files')
  const change =
    before && before.revision < after.revision
      ? { from: before.revision, to: after.revision, patch: patchBetween(before, after) }
      : undefined
  return { topic: 'plan', workspaceId, planKey: after.key, touched, change }
}
