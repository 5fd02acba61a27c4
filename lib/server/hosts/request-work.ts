import type { Plan } from '@/lib/engine/plan/plan'
import { backs, type CommitLink } from '@/lib/engine/tasks/commits'
import { pathsOfTask } from '@/lib/engine/tasks/rounds'
import { liveTasks } from '@/lib/engine/tasks/task'
import { touchedPaths, withoutPlanFiles } from '@/lib/grounding/verify/planned-work'
import type { BranchCommit } from '@/lib/repo/git/branch-commits'
import { mergeBase, realChanges } from '@/lib/repo/git/real-changes'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import { commitLinker } from '@/lib/server/tasks/commit-links'
import { plannedPaths } from '@/lib/server/tasks/own-commits'
import { planKeysOf, wordsOf, type KnownRequest } from './known-requests'

/** A pull request, as far as it bears on the commits that it holds. */
export interface RequestWork {
  number: number
  /** What it changes in the end. A file that one commit adds and the next removes is not here. */
  paths: Set<string>
  /** The tasks that it backs as a whole, though each of its commits may bring only a part. */
  taskIds: string[]
  isOnlyForThisPlan: boolean
}

/** The links that a pull request would have if it were one commit, and one to each other task that it brings whole. */
export function requestLinks(plan: Plan, known: KnownRequest, changed: string[]): CommitLink[] {
  const paths = withoutPlanFiles(changed, new Set(plannedPaths(plan)))
  const words = `${plan.key}\n${known.request.branch}\n${wordsOf(known)}`
  if (paths.length === 0) return []
  const own = commitLinker(plan)({ words, branch: '', paths, isMerge: false }, [])
  const links = new Map(own.map((link) => [link.taskId, link]))
  const explained = own.filter(backs).flatMap((link) => link.paths ?? [])
  for (const task of liveTasks(plan.tasks)) {
    const files = pathsOfTask(task)
    // Tasks share files, so only one that the other tasks' work does not explain tells that this one is here too.
    if (files.some((path) => !explained.includes(path)) && touchedPaths(files, paths).length === files.length)
      links.set(task.id, { taskId: task.id, state: 'matched', paths: files })
  }
  return [...links.values()]
}

/** A rebase keeps a commit's subject and the time when it was written. */
function identityOf({ writtenAt, message }: { writtenAt: string; message: string }): string {
  return `${Date.parse(writtenAt)} ${message.trim().split('\n', 1)[0]?.trim()}`
}

/** What a branch brings to its base, or null if this clone lacks either. */
export async function branchSpan(
  gitDir: string,
  base: string,
  head: string,
): Promise<{ from: string; to: string } | null> {
  const [tip, to] = await Promise.all([findCommit(gitDir, `refs/heads/${base}`), findCommit(gitDir, head)])
  const from = tip && to && (await mergeBase(gitDir, tip, to))
  return from && to ? { from, to } : null
}

/** What a merge put on its base: one commit for a merge or a squash, and a run of them for a rebase. */
function mergedSpan(mergeCommit: string, own: BranchCommit[]): { from: string; to: string } | null {
  const parentOf = new Map(own.map(({ id, parents }) => [id, parents[0]]))
  let from: string | undefined = mergeCommit
  while (from !== undefined && parentOf.has(from)) from = parentOf.get(from)
  return from === undefined || from === mergeCommit ? null : { from, to: mergeCommit }
}

/** By commit: the plan's pull request that holds it. `requests` are newest first, and the oldest claim counts. */
export async function requestsByCommit(
  plan: Plan,
  requests: KnownRequest[],
  { gitDir, commits }: { gitDir: string; commits: BranchCommit[] },
  signal: AbortSignal,
): Promise<Map<string, RequestWork>> {
  const byCommit = new Map<string, RequestWork>()
  for (const known of requests.filter(({ request }) => request.state !== 'closed')) {
    const { number, base, head, mergeCommit } = known.request
    const identities = new Set(known.commits.map(identityOf))
    const own = commits.filter((commit) => commit.id === mergeCommit || identities.has(identityOf(commit)))
    if (own.length === 0) continue
    const span = mergeCommit === null ? await branchSpan(gitDir, base, head) : mergedSpan(mergeCommit, own)
    // The host has yet to say that it was merged, and until then its commits speak for themselves.
    if (!span || span.from === span.to) continue
    const changed = ((await realChanges(gitDir, [span], signal)).get(span.to) ?? []).map(({ path }) => path)
    const taskIds = requestLinks(plan, known, changed)
      .filter(backs)
      .map(({ taskId }) => taskId)
    const work = { number, paths: new Set(changed), taskIds, isOnlyForThisPlan: planKeysOf(known).length === 1 }
    for (const { id } of own) byCommit.set(id, work)
  }
  return byCommit
}
