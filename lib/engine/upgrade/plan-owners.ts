import type { UpgradeStep } from './upgrade-step'

/** Plans had no owner, priority or target date. Each starts as a new one does: its author's, with neither. */
export const planOwners: UpgradeStep = {
  plan(plan) {
    plan.ownerId = plan.createdBy.id
    plan.priority = 'none'
    plan.targetDate = null
  },
}
