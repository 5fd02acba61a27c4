import { LIMITS } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import type { CommitLink, PlanCommit } from '@/lib/engine/tasks/commits'
import { outsidePaths, withoutPlanFiles } from '@/lib/grounding/verify/planned-work'
import { promisedNames, symbolFinder } from '@/lib/grounding/verify/promised-symbols'
import { isTestPath } from '@/lib/repo/files/classify'
import type { BranchCommit } from '@/lib/repo/git/branch-commits'
import { realChanges, type RealChange, type Span } from '@/lib/repo/git/real-changes'
import type { RequestWork } from '@/lib/server/hosts/request-work'
import { shortened } from '@/lib/text/wording'
import { commitLinker, withRequestLinks } from './commit-links'
import { plannedPaths } from './own-commits'
import type { Bid } from './short-ids'
import type { StandingWork } from './standing-work'

export interface CommitWithPaths extends BranchCommit {
  paths: string[]
}

/** The commits since a plan's baseline, newest first. */
export interface History {
  gitDir: string
  commits: CommitWithPaths[]
  work: StandingWork
}

const PUBLISHED = /^Groundplan-Plan:/m
const MOST_OUTSIDE = 20
/** A test that every commit touches must not fill the plan. */
const MOST_LINKS = { named: 30, other: 10 }

function spanOf({ id, parents }: BranchCommit): Span {
  return { from: parents[0] ?? null, to: id }
}

/** Notes on each link which of the symbols that its task was to add stand in the files that the commit changed. */
async function addSymbols(plan: Plan, links: CommitLink[], find: () => ReturnType<typeof symbolFinder>): Promise<void> {
  let finder: ReturnType<typeof symbolFinder> | undefined
  for (const link of links) {
    const task = plan.tasks.find(({ id }) => id === link.taskId)
    const names = task ? promisedNames([task.title, task.criterion, task.imported ? task.goal : null]) : []
    if (names.length > 0) link.symbols = (await (finder ??= find()))(names)
  }
}

/** The files outside the plan that each commit creates and its branch has since deleted, so that they come to nothing. */
async function withdrawnFiles(
  { gitDir, commits }: History,
  changesOf: Map<string, RealChange[]>,
  planned: Set<string>,
  signal: AbortSignal,
): Promise<Map<string, string[]>> {
  const lastEdits = commits.flatMap(({ id, branch }, index) => {
    const created = (changesOf.get(id) ?? []).flatMap(({ path, kind }) => (kind === 'create' ? path : []))
    return outsidePaths(planned, created)
      .slice(0, MOST_OUTSIDE)
      .flatMap((path) => {
        const last = commits.slice(0, index).find((each) => each.branch === branch && each.paths.includes(path))
        return last ? { id, path, last } : []
      })
  })
  const edits = await realChanges(gitDir, [...new Set(lastEdits.map(({ last }) => last))].map(spanOf), signal)
  const withdrawn = new Map<string, string[]>()
  for (const { id, path, last } of lastEdits)
    if (edits.get(last.id)?.some((change) => change.path === path && change.kind === 'delete'))
      withdrawn.set(id, [...(withdrawn.get(id) ?? []), path])
  return withdrawn
}

/** The commits that have to do with the plan's tasks, newest first. `bids` are by commit, of all plans. */
export async function planCommits(
  plan: Plan,
  { gitDir, commits, work }: History,
  bids: Map<string, Bid[]>,
  requests: Map<string, RequestWork>,
  signal: AbortSignal,
): Promise<PlanCommit[]> {
  const planned = new Set(plannedPaths(plan))
  const linker = commitLinker(plan)
  function linksOf(commit: BranchCommit, changed: string[]): CommitLink[] {
    const isMerge = commit.parents.length > 1
    const paths = withoutPlanFiles(changed, planned)
    // A publish changes code only by merging the target branch in. A squash may quote its message, and is no publish.
    if (paths.length === 0 || (isMerge && PUBLISHED.test(commit.message))) return []
    const own = linker(
      { branch: commit.branch, words: work.wordsOf(commit), paths, isMerge },
      bids.get(commit.id) ?? [],
    )
    const request = requests.get(commit.id)
    return request && !isMerge ? withRequestLinks(plan, own, request, paths) : own
  }
  const isOwn = ({ id, parents }: BranchCommit): boolean =>
    parents.length < 2 && requests.get(id)?.isOnlyForThisPlan === true
  const accepted = new Set(
    plan.commits.filter(({ links }) => links.some(({ state }) => state === 'accepted')).map(({ at }) => at),
  )
  const counts = new Map<string, number>()
  const hasRoom = ({ taskId, state }: CommitLink): boolean => {
    const count = (counts.get(`${state} ${taskId}`) ?? 0) + 1
    counts.set(`${state} ${taskId}`, count)
    return count <= MOST_LINKS[state === 'named' ? state : 'other']
  }

  // Comparing contents is slow, so it is kept for the commits whose paths give them a claim.
  const claimants = commits.filter(
    (commit) => (isOwn(commit) || linksOf(commit, commit.paths).length > 0) && work.stands(commit),
  )
  const changesOf = await realChanges(gitDir, claimants.map(spanOf), signal)
  const withdrawn = await withdrawnFiles({ gitDir, commits, work }, changesOf, planned, signal)
  const found: PlanCommit[] = []
  for (const commit of claimants) {
    const { id, author, branch, message, writtenAt: at, committedAt, isOnHead } = commit
    const request = requests.get(id)
    const changes = (changesOf.get(id) ?? []).filter(({ path }) => request?.paths.has(path) ?? true)
    const changed = changes.map(({ path }) => path)
    const links = linksOf(commit, changed).filter((link) => request !== undefined || hasRoom(link) || accepted.has(at))
    const all = outsidePaths(planned, changed).filter((path) => !withdrawn.get(id)?.includes(path))
    if (links.length === 0 && !(isOwn(commit) && all.length > 0)) continue
    await addSymbols(plan, links, () =>
      symbolFinder(
        gitDir,
        id,
        changed.filter((path) => !isTestPath(path)),
        signal,
      ),
    )
    const outside = all.slice(0, MOST_OUTSIDE)
    const those = (wanted: RealChange['kind']): string[] =>
      changes.flatMap(({ path, kind }) => (kind === wanted && outside.includes(path) ? path : []))
    const subject = shortened(message.split('\n', 1)[0] ?? '', LIMITS.titleCharacters)
    const strays = { outside, outsideCount: all.length, created: those('create'), deleted: those('delete') }
    found.push({
      id,
      subject,
      author,
      at,
      branch,
      mergedAt: isOnHead ? committedAt : null,
      links,
      ...strays,
      ...(request && { pullRequest: request.number }),
    })
  }
  return found
}
