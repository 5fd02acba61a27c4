import type { Unit } from '@/lib/engine/artifacts/design'
import type { Plan } from '@/lib/engine/plan/plan'
import { pathsOfTask } from '@/lib/engine/tasks/rounds'
import type { Task } from '@/lib/engine/tasks/task'
import { coversPath } from '@/lib/grounding/verify/planned-work'
import type { Change } from '@/lib/repo/citations/history-reader'
import { namedTasks, planKeysIn } from './named-tasks'

export interface PlanWork extends Pick<Plan, 'key' | 'title' | 'baselineCommit' | 'commits'> {
  design: { units: Pick<Unit, 'files'>[] } | null
  tasks: Pick<Task, 'label' | 'files' | 'test' | 'status' | 'retired'>[]
}

const DELIVERED: Task['status'][] = ['for-review', 'completed']

export function plannedPaths({ design, tasks }: Pick<PlanWork, 'design' | 'tasks'>): string[] {
  const ofUnits = (design?.units ?? []).flatMap(({ files }) => files.map(({ path }) => path))
  return [...new Set([...ofUnits, ...tasks.filter(({ retired }) => !retired).flatMap(pathsOfTask)])]
}

/** A host adds the pull request's number to the subject of a squash. */
function hasSubject(message: string, title: string): boolean {
  const plain = (text: string): string =>
    text
      .replace(/\s*\([#!]\d+\)$|\.$/, '')
      .trim()
      .toLowerCase()
  return plain(message.split('\n')[0] ?? '') === plain(title)
}

/**
 * Whether a commit carries out this plan: it names one of its tasks, or it is a squash of its work.
 *
 * Any one-file edit of a cited line "touches only the plan's files", so that cannot be enough. The plan must also have
 * passed its last gate, and the commit must show one more sign: several of the plan's files, the plan's key or title,
 * or a file whose tasks are all delivered.
 */
export function isOwnCommit(plan: PlanWork, { id, message, files }: Omit<Change, 'parents'>): boolean {
  // A commit that only has a task's files may be anybody's, so it must not hide drift.
  const { links = [], pullRequest } = plan.commits.find((commit) => commit.id === id) ?? {}
  const isLinked = pullRequest !== undefined || links.some(({ state }) => state === 'named' || state === 'accepted')
  if (isLinked || namedTasks(message, plan.key, plan.tasks).length > 0) return true
  const keys = planKeysIn(message)
  const namesPlan = keys.includes(plan.key)
  if (plan.baselineCommit === null || (keys.length > 0 && !namesPlan)) return false

  const tasks = plan.tasks.filter(({ retired }) => !retired)
  const planned = plannedPaths(plan)
  const published = files.filter((path) => path.startsWith('docs/') && path.includes(plan.key))
  const code = files.filter((path) => !published.includes(path) && path !== 'docs/plans/index.md')
  const [first] = code
  if (first === undefined || !code.every((path) => coversPath(planned, path))) return false

  if (code.length > 1 || published.length > 0 || namesPlan || hasSubject(message, plan.title)) return true
  const onFile = tasks.filter((task) => task.status !== 'skipped' && coversPath(pathsOfTask(task), first))
  return onFile.length > 0 && onFile.every(({ status }) => DELIVERED.includes(status))
}
