import { shortened } from '@/lib/text/wording'
import { LIMITS } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import type { CommitLink, PlanCommit } from '@/lib/engine/tasks/commits'
import { liveTasks } from '@/lib/engine/tasks/task'
import type { BranchCommit } from '@/lib/repo/git/branch-commits'
import { namedTasks } from './named-tasks'
import { coversPath, plannedPaths } from './own-commits'
import { shortLinks, type Bid } from './short-ids'
import type { StandingWork } from './standing-work'

export interface CommitWithPaths extends BranchCommit {
  paths: string[]
}

/** The commits since a plan's baseline, newest first. */
export interface History {
  commits: CommitWithPaths[]
  work: StandingWork
}

const PLAN_FILES = /^docs\/(?:plans|tasks|learn|archives)\//
const PUBLISHED = /^Groundplan-Plan:/m
const MOST_OUTSIDE = 20
/** A test that every commit touches must not fill the plan. */
const MOST_SUGGESTED = 10
const MOST_NAMED = 30

/** The commits that name a task of the plan or touch its test, newest first. `bids` are by commit, of all plans. */
export function planCommits(plan: Plan, { commits, work }: History, bids: Map<string, Bid[]>): PlanCommit[] {
  const tasks = liveTasks(plan.tasks)
  const planned = plannedPaths(plan)
  const listed = new Set(planned)
  const accepted = new Set(
    plan.commits.filter(({ links }) => links.some(({ state }) => state === 'accepted')).map(({ at }) => at),
  )
  const counts = new Map<string, number>()
  const hasRoom = ({ taskId, state }: CommitLink): boolean => {
    const count = (counts.get(`${state} ${taskId}`) ?? 0) + 1
    counts.set(`${state} ${taskId}`, count)
    return count <= (state === 'named' ? MOST_NAMED : MOST_SUGGESTED)
  }

  return commits.flatMap((commit): PlanCommit[] => {
    const { id, author, branch, message, writtenAt: at } = commit
    const isMerge = commit.parents.length > 1
    const code = commit.paths.filter((path) => listed.has(path) || !PLAN_FILES.test(path))
    // A publish changes code only by merging the default branch in. A squash may quote its message, and is no publish.
    if (code.length === 0 || (isMerge && PUBLISHED.test(message))) return []
    const words = work.wordsOf(commit)
    // A merge touches the tests that its own commits touch, and those are suggested already.
    const tested =
      isMerge || !code.some((path) => listed.has(path)) ? [] : tasks.filter(({ test }) => code.includes(test ?? ''))
    const found: CommitLink[] = [
      ...namedTasks(words, plan.key, tasks).map(({ id: taskId }) => ({ taskId, state: 'named' as const })),
      ...shortLinks(plan, { ...commit, words }, bids.get(id) ?? []),
      ...tested.map(({ id: taskId }) => ({ taskId, state: 'suggested' as const })),
    ]
    if (found.length === 0 || !work.stands(commit)) return []
    const links = found
      .filter((link) => link === found.find(({ taskId }) => taskId === link.taskId))
      .filter((link) => hasRoom(link) || accepted.has(at))
    if (links.length === 0) return []
    const outside = code.filter((path) => !listed.has(path) && !coversPath(planned, path))
    const subject = shortened(message.split('\n', 1)[0] ?? '', LIMITS.titleCharacters)
    return [
      { id, subject, author, at, branch, links, outside: outside.slice(0, MOST_OUTSIDE), outsideCount: outside.length },
    ]
  })
}
