import { z } from 'zod'
import type { Plan } from '@/lib/engine/plan/plan'
import { changesOutside } from '@/lib/engine/tasks/actual-work'
import { backs } from '@/lib/engine/tasks/commits'

export interface MergedWork {
  commit: string
  mergedAt: string
  isOutside: boolean
}

/** Git takes any date, and one that the database cannot hold must not fail the plan's commands. */
function isDated(at: string | null): at is string {
  return z.iso.datetime({ offset: true }).safeParse(at).success
}

/**
 * The merged commits that back the plan's tasks. 0.1.0 kept no time of merging, and a plan that has ended is not read
 * again, so such a commit is merged if it was seen on `ownBranch`, and counts from when it was written.
 */
export function mergedWorkOf(plan: Pick<Plan, 'commits' | 'design'>, ownBranch: string): MergedWork[] {
  const outside = new Set(changesOutside(plan).map(({ commit }) => commit.id))
  return plan.commits.flatMap(({ id, at, branch, links, mergedAt = branch === ownBranch ? at : null }) =>
    isDated(mergedAt) && links.some(backs) ? { commit: id, mergedAt, isOutside: outside.has(id) } : [],
  )
}
