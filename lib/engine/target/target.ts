import { z } from 'zod'
import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { LIMITS, requiredText } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { liesIn } from '@/lib/text/paths'
import { listOf } from '@/lib/text/wording'

export const MOST_FOLDERS = 20

/** Where in its repository a plan's work goes. */
export type Target = Pick<Plan, 'targetBranch' | 'folders'>

export const branchSchema = requiredText('A branch’s name', LIMITS.lineCharacters)

const folderSchema = requiredText('A folder', LIMITS.lineCharacters).refine(
  (typed) => ['file', 'folder'].includes(readClaimedPath(typed).kind),
  'Give a folder’s path from the top of the repository, such as packages/api, with no wildcards.',
)

export const targetFields = {
  targetBranch: branchSchema
    .nullish()
    .describe('The branch to check it against, build on and merge into. Null for the repository’s own.'),
  folders: z
    .array(folderSchema)
    .max(MOST_FOLDERS, `A plan can keep to at most ${MOST_FOLDERS} folders. Choose one that holds several.`)
    .optional()
    .describe('Folders to keep to, such as packages/api. Empty for the whole repository.'),
}
export type WantedTarget = z.output<z.ZodObject<typeof targetFields>>

/** In the form that a plan stores. A folder inside another says nothing more. */
export function tidyFolders(typed: readonly string[]): string[] {
  const all = [...new Set(typed.map((folder) => readClaimedPath(folder).path))].sort()
  return all.filter((folder) => !all.some((other) => other !== folder && liesIn([other], folder)))
}

/** Without the parts that say nothing, so that a plan with no target has no trace of one. */
export function targetOf({ targetBranch, folders }: WantedTarget): Target {
  return { ...(targetBranch ? { targetBranch } : {}), ...(folders?.length ? { folders } : {}) }
}

export function targetBranchOf(plan: Target, repository: { branch: string }): string {
  return plan.targetBranch ?? repository.branch
}

export function foldersInWords(folders: readonly string[]): string {
  return listOf(folders.map((folder) => `${folder}/`))
}

export function branchIsGone(branch: string): string {
  return `The target branch ${branch} is no longer in the repository. Choose another for this plan, or push that one again.`
}
