import { fieldAuthors } from './field-authors'
import { planOwners } from './plan-owners'
import { secretsAndRisk } from './secrets-and-risk'
import { tasksFollowUnits } from './tasks-follow-units'
import { textFollowsUnits } from './text-follows-units'
import type { UpgradeStep } from './upgrade-step'

/** The first leads from format 1 to 2, and so on. Add at the end, and never change a released one. */
export const UPGRADE_STEPS: UpgradeStep[] = [
  tasksFollowUnits,
  textFollowsUnits,
  fieldAuthors,
  secretsAndRisk,
  planOwners,
]

export const FORMAT_VERSION = UPGRADE_STEPS.length + 1
