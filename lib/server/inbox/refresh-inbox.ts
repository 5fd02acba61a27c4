import type { Transaction } from '@/lib/server/core/database/client'
import { announce } from '@/lib/server/live/announce'
import type { LockedPlan } from '@/lib/server/plans/change-plan'
import { commandContextOf, rulesOf } from '@/lib/server/plans/rules-of'
import { storeInboxItems } from './store-items'

/** For after a change to what is known of a plan's files, which no decision on the plan sees. */
export async function refreshInbox(tx: Transaction, { workspaceId, repositoryId, plan }: LockedPlan): Promise<void> {
  const rules = commandContextOf(await rulesOf(tx, repositoryId), null)
  if (await storeInboxItems(tx, workspaceId, plan, rules, { filesChanged: true })) {
    await announce(tx, { topic: 'plan', workspaceId, planKey: plan.key, touched: ['inbox'] })
  }
}
