import { isUtf8 } from 'node:buffer'
import type { Plan } from '@/lib/engine/plan/plan'
import { statusConflicts, withWaitingStatuses } from '@/lib/engine/publishing/held-statuses'
import { branchOf } from '@/lib/engine/publishing/publishing'
import { refuse } from '@/lib/engine/refusal'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import { inertTitle } from '@/lib/formats/host/inert-text'
import { PLANS_INDEX } from '@/lib/formats/plan-paths'
import { afterPublish, compose, isUnedited } from '@/lib/formats/publishing/compose'
import type { FileEdit } from '@/lib/formats/publishing/file-edit'
import { FOLDER_EDITS } from '@/lib/formats/publishing/folder-edits'
import { sharedEdits } from '@/lib/formats/publishing/shared-edits'
import type { TrackedFile } from '@/lib/formats/publishing/tracked-file'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import { mergeBase } from '@/lib/repo/git/real-changes'
import { contains, mergeTips, type Tips } from '@/lib/repo/publish/merge-tips'
import { listEntries, readFiles, type Entry } from '@/lib/repo/publish/read-files'
import { changeTree, treeOf, writeCommit, type Changes, type Committer } from '@/lib/repo/publish/write-commit'
import { countOf, listOf } from '@/lib/text/wording'
import { contentHash, sharedDigest, type PendingPush } from './tracking'

const PUBLISHED_PATH = /^docs\/(?:plans|tasks|learn)(?:\/(?!\.\.?(?:\/|$)|\.git(?:\/|$))[^/\\\p{Cc}]+)+$/iu

interface Publish {
  plan: Plan
  by: string
  committer: Committer
  files: TrackedFile[]
  gitDir: string
  tips: Tips
  /** Someone took up the offer to create the folders and indexes. */
  createsFolders: boolean
}

/** Adds the edits' results to `changes`, and returns their warnings. */
async function applyEdits(
  gitDir: string,
  entries: Map<string, Entry>,
  edits: FileEdit[],
  changes: Changes,
): Promise<string[]> {
  const paths = edits.map(({ path }) => path)
  const stored = await readFiles(gitDir, entries, paths)
  return edits.flatMap(({ path, edit }) => {
    const bytes = stored.get(path)
    if (entries.has(`${path}.lock`)) return `${path} is locked by ${path}.lock, so it was left as it is.`
    if (bytes === null || (bytes && !isUtf8(bytes))) return `${path} is not plain UTF-8 text, so it was left as it is.`
    const existing = changes.has(path) ? changes.get(path) : bytes?.toString()
    const { content, warning } = edit(existing ?? null)
    if (content !== (existing ?? null)) changes.set(path, content)
    return warning ?? []
  })
}

function messageOf(plan: Plan, by: string): string {
  const [title, person] = [plan.title, by].map(inertTitle)
  return `${plan.publishing.last ? 'Update' : 'Add'} plan ${plan.key}: ${title}\n\nGroundplan-Plan: ${plan.key}\nPublished-by: ${person}\n`
}

/** A branch that was built on an earlier target would bring that one's commits along, and nothing is ever force-pushed. */
async function requireOwnBase({ plan, gitDir, tips }: Publish): Promise<void> {
  const former = plan.publishing.formerTarget
  if (!former || tips.branch === null || (await findCommit(gitDir, former.commit)) === null) return
  const base = await mergeBase(gitDir, former.commit, tips.branch)
  if (base === null || (await contains(gitDir, tips.main, base))) return
  refuse(
    'conflict',
    `${branchOf(plan)} was built on ${former.branch}, and would bring its commits to the new target branch. Rebase it onto the new one, or delete it if it holds only the plan. Then publish again.`,
  )
}

/** Writes the publish's commit into our clone. Throws `Refused` rather than overwrite anyone's work. */
export async function prepareCommit(publish: Publish): Promise<PendingPush> {
  const { plan, by, committer, files, gitDir, tips, createsFolders } = publish
  const { composed, dropped } = compose(plan, files)
  const undecided = composed.flatMap(({ edits }) => edits.filter(({ state }) => state === 'conflict')).length
  const conflicts = undecided + statusConflicts(plan).length
  if (conflicts > 0) {
    refuse(
      'conflict',
      `The board and the repository were found to differ in ${countOf(conflicts, 'place')}. Publish again once that is settled.`,
    )
  }

  await requireOwnBase(publish)
  const merged = await mergeTips(gitDir, tips)
  const entries = await listEntries(gitDir, merged.tree, 'docs')
  const changes: Changes = new Map()
  const outdated = [...composed.map(({ tracked }) => tracked), ...dropped.filter(isUnedited)]
  for (const path of outdated.flatMap(({ paths }) => paths)) changes.set(path, null)
  for (const { path, content } of composed) changes.set(path, content)
  const edits = [...(createsFolders && !entries.has(PLANS_INDEX) ? FOLDER_EDITS : []), ...sharedEdits(plan)]
  const warnings = [
    ...composed.flatMap(({ warning }) => warning ?? []),
    ...(await applyEdits(gitDir, entries, edits, changes)),
  ]

  const outside = [...changes.keys()].find((path) => !PUBLISHED_PATH.test(path))
  if (outside !== undefined) refuse('invalid', `${outside} is outside docs/plans, docs/tasks and docs/learn.`)
  const clashes = merged.conflicts.filter((path) => !changes.has(path) && !edits.some((edit) => edit.path === path))
  if (clashes.length > 0) {
    refuse(
      'conflict',
      `${branchOf(plan)} and the target branch both changed ${listOf(clashes)}. Merge the target branch into it yourself, or delete it if it holds only the plan.`,
    )
  }

  const tree = await changeTree(gitDir, merged.tree, entries, changes)
  const { parents } = merged
  const [parent = tips.main] = parents
  const isNothingNew = parents.length === 1 && tree === (await treeOf(gitDir, parent))
  const commit = isNothingNew
    ? parent
    : await writeCommit(gitDir, { tree, parents, author: by, committer, message: messageOf(plan, by) })
  const statuses = Object.fromEntries(withWaitingStatuses(plan).tasks.map(({ id, status }) => [id, status]))
  return {
    report: { type: 'published', commit, by, statuses, warnings: [...new Set(warnings)] },
    files: composed.map((file) => afterPublish(file, commit)),
    sharedDigest: sharedDigest(plan),
    gatePassed: holdOnWork(plan) === null,
    hashes: composed.map((file) => ({
      path: file.path,
      hash: contentHash(file.content),
      hasOtherEdits: file.edits.length > 0,
    })),
  }
}
