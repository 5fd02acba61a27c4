import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { branchOf } from '@/lib/engine/publishing/publishing'
import { refuse } from '@/lib/engine/refusal'
import { sameJson } from '@/lib/engine/same-json'
import type { BranchHead } from '@/lib/engine/target/retarget'
import { targetFields, targetOf, tidyFolders, type Target, type WantedTarget } from '@/lib/engine/target/target'
import { PathTree } from '@/lib/grounding/claims/path-tree'
import { notFound } from '@/lib/server/core/authorize'
import type { Database } from '@/lib/server/core/database/client'
import { byPlan, byRepository, workspaceOperation } from '@/lib/server/core/operation'
import { headOf } from '@/lib/server/repositories/branches'
import { matchPaths } from '@/lib/server/repositories/match-paths'
import { pathsAt } from '@/lib/server/repositories/paths-at'
import { requestSync } from '@/lib/server/repositories/request-sync'
import { loadRepository } from '@/lib/server/repositories/stored-remote'
import { nameOf } from '@/lib/text/paths'
import { changePlan, inLineFor, lockPlan } from './change-plan'
import { loadPlan } from './load-plan'

function requireFolders(folders: string[], tree: PathTree, branch: string): void {
  const missing = folders.find((folder) => !tree.folders.has(folder))
  if (missing === undefined) return
  if (tree.files.has(missing)) refuse('invalid', `${missing} is a file. Choose a folder.`, { field: 'folders' })
  const [near] = [missing, nameOf(missing)].flatMap((typed) => matchPaths([...tree.folders], typed))
  const advice = near === undefined ? 'For a new one, choose the folder that will hold it.' : `Did you mean ${near}?`
  refuse('invalid', `There is no folder ${missing} on ${branch}. ${advice}`, { field: 'folders' })
}

/** Proves that the repository has the branch, and the branch the folders, or refuses in plain words. */
export async function findTarget(
  db: Database,
  repositoryId: string,
  wanted: WantedTarget,
): Promise<{ target: Target; head: BranchHead }> {
  const repository = await loadRepository(db, repositoryId)
  const head = await headOf(db, repository, wanted.targetBranch)
  const folders = tidyFolders(wanted.folders ?? [])
  const target = targetOf({ targetBranch: head.branch === repository.branch ? null : head.branch, folders })
  if (sameJson(target, {})) return { target, head }
  if (repository.headCommit === null)
    refuse('conflict', `${repository.name} has not been fetched yet. Choose a branch or folders once it has.`)
  if (head.commit === null) {
    const message = `${repository.name} has no branch named “${head.branch}”. If it is new, fetch the repository first.`
    refuse('invalid', message, { field: 'targetBranch' })
  }
  if (folders.length > 0)
    requireFolders(folders, new PathTree(await pathsAt(db, repositoryId, head.commit)), head.branch)
  return { target, head }
}

/** For a form that makes its plan later. Answers with the target as the plan will hold it. */
export const checkTarget = workspaceOperation({
  name: 'checkTarget',
  role: 'viewer',
  input: z.object({ repositoryId: idSchema, ...targetFields }),
  workspaceOf: byRepository,
  run: async ({ db }, { repositoryId, ...wanted }) => (await findTarget(db, repositoryId, wanted)).target,
})

/** What is left out stays as it is. */
export const setPlanTarget = workspaceOperation({
  name: 'setPlanTarget',
  role: 'member',
  input: z.object({ planId: idSchema, ...targetFields }),
  workspaceOf: byPlan,
  async run({ db, caller, transaction }, { planId, ...wanted }) {
    const { plan, repositoryId } = (await loadPlan(db, planId)) ?? notFound()
    const { targetBranch = plan.targetBranch, folders = plan.folders } = wanted
    if (targetBranch === branchOf(plan)) {
      const message = `${targetBranch} is where this plan is published. Choose the branch that its work is merged into.`
      refuse('invalid', message, { field: 'targetBranch' })
    }
    const { target, head: to } = await findTarget(db, repositoryId, { targetBranch, folders })
    const from = await headOf(db, await loadRepository(db, repositoryId), plan.targetBranch)
    await inLineFor(planId, () =>
      transaction(async (tx) => {
        const locked = (await lockPlan(tx, planId)) ?? notFound()
        if (![targetOf(plan), target].some((each) => sameJson(each, targetOf(locked.plan))))
          refuse('stale', 'Someone has just changed this plan’s branch or folders. Have another look.')
        await changePlan(tx, locked, { type: 'retargeted', target, from, to }, caller)
      }),
    )
    // What follows a fetch reads the plan's commits, cited lines and published files on its new branch.
    if (from.branch !== to.branch) await transaction((tx) => requestSync(tx, repositoryId))
  },
})
