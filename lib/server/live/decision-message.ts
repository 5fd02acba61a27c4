import type { Announcement, PlanSubject } from '@/lib/engine/live-message'
import type { PlanChange } from '@/lib/engine/live/patch'
import { storableJson } from '@/lib/server/database/storable'

/** A change that raises no revision carries no patch: a browser could not tell whether its copy already holds it. */
export function decisionMessage(
  workspaceId: string,
  planKey: string,
  change: PlanChange | undefined,
  also: { inbox: boolean; files: boolean },
): Announcement {
  const touched: PlanSubject[] = ['state']
  if (also.inbox) touched.push('inbox')
  // A collision names the other plan by its title.
  if (also.files || change?.patch.some(({ path }) => path[0] === 'title')) touched.push('files')
  const stored = change && change.from < change.to ? (JSON.parse(storableJson(change)) as PlanChange) : undefined
  return { topic: 'plan', workspaceId, planKey, touched, change: stored }
}
