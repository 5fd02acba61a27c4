import { shortened } from '@/lib/engine/assessment/wording'
import { LIMITS } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import type { CommitLink, PlanCommit } from '@/lib/engine/tasks/commits'
import { pathsOfTask } from '@/lib/engine/tasks/rounds'
import { liveTasks } from '@/lib/engine/tasks/task'
import type { BranchCommit } from '@/lib/repo/git/branch-commits'
import { namedTasks } from './named-tasks'
import { coversPath } from './own-commits'

export interface CommitWithPaths extends BranchCommit {
  paths: string[]
}

const PLAN_FILES = /^docs\/(?:plans|tasks|learn|archives)\//
const PUBLISHED = /^Groundplan-Plan:/m
const MOST_OUTSIDE = 20
/** A test that every commit touches must not fill the plan. */
const MOST_SUGGESTED = 10
const MOST_NAMED = 30

/**
 * Without reverts, what they undid, and the older copies that a rebase leaves on another branch. `commits` are newest
 * first, so a revert that was reverted undoes nothing.
 */
function standing<Each extends BranchCommit>(commits: Each[]): Each[] {
  const undone = new Set<string>()
  const copies = new Set<string>()
  return commits.filter(({ id, message, author, writtenAt }) => {
    const work = `${writtenAt} ${author} ${message}`
    const isCopy = copies.has(work)
    copies.add(work)
    if (isCopy || undone.has(id)) return false
    const targets = [...message.matchAll(/^This reverts commit ([\da-f]{40})/gm)]
    for (const [, target = ''] of targets) undone.add(target)
    return targets.length === 0
  })
}

/** "Merge branch 'main' into <task id>" brings nothing for that task. */
function ownWords({ message, isMerge }: BranchCommit): string {
  return isMerge ? message.replace(/^(Merge .*) into .*/, '$1') : message
}

/** The commits that name a task of the plan or touch its test, newest first. */
export function planCommits(plan: Plan, commits: CommitWithPaths[]): PlanCommit[] {
  const tasks = liveTasks(plan.tasks)
  const planned = [
    ...new Set([
      ...(plan.design?.units ?? []).flatMap(({ files }) => files.map(({ path }) => path)),
      ...tasks.flatMap(pathsOfTask),
    ]),
  ]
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

  return standing(commits).flatMap((commit): PlanCommit[] => {
    const { id, author, branch, message, writtenAt: at } = commit
    const code = commit.paths.filter((path) => listed.has(path) || !PLAN_FILES.test(path))
    if (code.length === 0 || PUBLISHED.test(message)) return []
    const named = namedTasks(ownWords(commit), plan.key, tasks)
    // A merge touches the tests that its own commits touch, and those are suggested already.
    const tested =
      commit.isMerge || !code.some((path) => listed.has(path))
        ? []
        : tasks.filter(({ test }) => code.includes(test ?? ''))
    const links = [...new Set([...named, ...tested])]
      .map((task): CommitLink => ({ taskId: task.id, state: named.includes(task) ? 'named' : 'suggested' }))
      .filter((link) => hasRoom(link) || accepted.has(at))
    if (links.length === 0) return []
    const outside = code.filter((path) => !listed.has(path) && !coversPath(planned, path))
    const subject = shortened(message.split('\n', 1)[0] ?? '', LIMITS.titleCharacters)
    return [
      { id, subject, author, at, branch, links, outside: outside.slice(0, MOST_OUTSIDE), outsideCount: outside.length },
    ]
  })
}
