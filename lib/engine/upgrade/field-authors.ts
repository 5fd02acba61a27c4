import type { UpgradeStep } from './upgrade-step'

/** Who changed each field was not recorded, so a clash with an earlier change names nobody. */
export const fieldAuthors: UpgradeStep = {
  plan(plan) {
    plan.fieldAuthors = {}
  },
}
