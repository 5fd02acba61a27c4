import type { Plan } from '@/lib/engine/plan/plan'
import { withWaitingStatuses } from '@/lib/engine/publishing/held-statuses'
import type { PlanFile } from '@/lib/formats/plan-file'
import { planFiles } from '@/lib/formats/plan-files'
import { PLANS_INDEX } from '@/lib/formats/plan-paths'
import { holdOfIndex, updateTaskIndex } from '@/lib/formats/task-index'
import { incomingEdits, type IncomingEdit } from './incoming-edits'
import { inStyleOf, isSameText, joinParts, namesIn, splitParts, withPart } from './parts'
import {
  identityOf,
  isBoardsOwn,
  kindOf,
  pathOf,
  untracked,
  withoutStamps,
  withVersion,
  type TrackedFile,
} from './tracked-file'

/** One of a plan's files, as the next publish would leave it. */
export interface Composed {
  tracked: TrackedFile
  path: string
  /** As the board alone would write it. */
  board: string
  /** With what the repository has added. */
  content: string
  edits: IncomingEdit[]
  warning: string | null
}

/** The files that are the plan's alone. */
export function ownFiles(plan: Plan): PlanFile[] {
  return planFiles(withWaitingStatuses(plan)).filter(({ path }) => path !== PLANS_INDEX)
}

function merged(tracked: TrackedFile, board: string, edits: IncomingEdit[]): string {
  if (tracked.shared === tracked.written) return board
  const path = pathOf(tracked)
  const [written, ours] = [splitParts(path, tracked.written), splitParts(path, board)]
  let parts = splitParts(path, tracked.shared)
  for (const name of namesIn(ours, written, parts)) {
    const isUnchanged = ours.get(name) === written.get(name) && !isBoardsOwn(path, name)
    const text = edits.find(({ part }) => part === name)?.theirs ?? (isUnchanged ? null : (ours.get(name) ?? ''))
    if (text !== null) parts = withPart(parts, name, text, ours)
  }
  return inStyleOf(tracked.shared, joinParts(parts))
}

/** The plan's files as the next publish would leave them, and the published ones that it no longer has. */
export function compose(plan: Plan, files: TrackedFile[]): { composed: Composed[]; dropped: TrackedFile[] } {
  const known = new Map(files.map((file) => [identityOf(pathOf(file)), file]))
  const composed = ownFiles(plan).map(({ path, content: board }): Composed => {
    const tracked = known.get(identityOf(path)) ?? untracked(path)
    known.delete(identityOf(path))
    const edits = incomingEdits(tracked, board)
    const { content, warning } =
      kindOf(path) === 'checklist'
        ? updateTaskIndex(tracked.shared, withWaitingStatuses(plan), holdOfIndex(plan))
        : { content: merged(tracked, board, edits), warning: null }
    const isSame = withoutStamps(content) === withoutStamps(tracked.onBranch)
    return { tracked, path, board, content: isSame ? tracked.onBranch : content, edits, warning }
  })
  return { composed, dropped: [...known.values()] }
}

export function isUnpublished({ tracked, path, content }: Composed): boolean {
  return content !== tracked.onBranch || path !== pathOf(tracked)
}

/** Whether it holds nothing but what the board wrote, so that removing it loses nothing. */
export function isUnedited(file: TrackedFile): boolean {
  const path = pathOf(file)
  const [written, shared] = [splitParts(path, file.written), splitParts(path, file.shared)]
  return [...shared].every(([name, text]) => isBoardsOwn(path, name) || isSameText(text, written.get(name) ?? ''))
}

/** What is known of a file once this commit is on the branch. */
export function afterPublish({ tracked, path, board, content }: Composed, commit: string): TrackedFile {
  return {
    ...tracked,
    paths: [...new Set([path, ...tracked.paths])],
    written: withoutStamps(board) === withoutStamps(content) ? content : board,
    shared: content,
    contested: [],
    onBranch: content,
    towardsMain: withVersion(tracked.towardsMain, commit, content),
  }
}
