import { endPlan, reopenPlan } from '@/lib/engine/plan/ending-commands'
import type { Plan } from '@/lib/engine/plan/plan'
import { record, type Turn } from '@/lib/engine/plan/turn'
import { listOf } from '@/lib/text/wording'
import { actualWork, openWork } from './actual-work'
import { backingOf, backs, type PlanCommit } from './commits'
import { waitingWork } from './proposed-work'
import { pathsOfTask } from './rounds'
import { isFinished, liveTasks, type Task, type TaskStatus } from './task'
import { holdOnWork } from './work-rule'

function pathsFor({ id }: Task, commits: PlanCommit[]): string[] {
  return commits.flatMap(({ links }) =>
    links.flatMap((link) => (link.taskId === id && backs(link) ? (link.paths ?? []) : [])),
  )
}

const isMerged = ({ mergedAt }: PlanCommit): boolean => Boolean(mergedAt)
const cameByPullRequest = (commit: PlanCommit): boolean => isMerged(commit) && commit.pullRequest !== undefined

/** Whether merging these changes completes the task: they must bring every one of its files, and its test. */
export function bringsWhole(task: Task, paths: string[]): boolean {
  return paths.length > 0 && pathsOfTask(task).every((path) => paths.includes(path))
}

export function mergedPaths(task: Task, commits: PlanCommit[]): string[] {
  return pathsFor(task, commits.filter(isMerged))
}

/** The pull request's commit with which the whole of a task has arrived, if it has. */
function arrivalOf(task: Task, commits: PlanCommit[]): PlanCommit | undefined {
  const last = commits.find((commit) => cameByPullRequest(commit) && pathsFor(task, [commit]).length > 0)
  return last && bringsWhole(task, mergedPaths(task, commits)) ? last : undefined
}

/** It joins the ticks that come from git, and so waits for the same rule. */
function queueStatus({ publishing }: Plan, task: Task, status: TaskStatus, { branch, id }: PlanCommit): void {
  const others = publishing.heldStatuses.filter(({ taskId }) => taskId !== task.id)
  const held = { taskId: task.id, status, branch, commit: id, follows: task.status }
  publishing.heldStatuses = task.status === status ? others : [...others, held]
}

function mergedTasks({ tasks, commits }: Pick<Plan, 'tasks' | 'commits'>): Task[] {
  const backing = backingOf({ tasks, commits })
  return liveTasks(tasks).filter((task) => actualWork(task, backing.get(task.id)).place === 'merged')
}

function followReverts(turn: Turn, reverted: PlanCommit[]): void {
  const { plan } = turn
  const isUndone = (task: Task, commit: PlanCommit): boolean =>
    pathsFor(task, [commit]).some((path) => !mergedPaths(task, plan.commits).includes(path))
  const undone = liveTasks(plan.tasks).flatMap((task) => {
    const commit = reverted.find((each) => isUndone(task, each))
    return commit ? { task, commit } : []
  })
  if (undone.length === 0) return
  const labels = undone.map(({ task }) => task.label)
  record(turn, 'task.work-reverted', `found that the work of ${listOf(labels)} was reverted`, { labels })
  plan.revertedTaskIds = [...new Set([...(plan.revertedTaskIds ?? []), ...undone.map(({ task }) => task.id)])]
  if (plan.status === 'done') reopenPlan(turn, 'reopened the plan, since some of its work was reverted')
  for (const { task, commit } of undone.filter((each) => cameByPullRequest(each.commit)))
    queueStatus(plan, task, task.status === 'completed' ? 'not-started' : task.status, commit)
}

/** A merged pull request completes tasks, and its revert reopens them. Only news counts, so a person can overrule both. */
export function followMerges(turn: Turn, before: PlanCommit[], revertedIds: string[]): void {
  const { plan } = turn
  followReverts(
    turn,
    before.filter(({ id }) => revertedIds.includes(id)),
  )
  for (const task of liveTasks(plan.tasks).filter(({ status }) => !isFinished(status))) {
    const arrival = arrivalOf(task, plan.commits)
    if (arrival && !arrivalOf(task, before)) queueStatus(plan, task, 'completed', arrival)
  }
  const known = new Set(mergedTasks({ tasks: plan.tasks, commits: before }))
  const labels = mergedTasks(plan).flatMap((task) => (known.has(task) ? [] : task.label))
  if (labels.length > 0) record(turn, 'task.work-merged', `found the work of ${listOf(labels)} merged`, { labels })
}

/** Those whose work was reverted, and that are not whole again. */
export function revertedTasks({ tasks, commits, revertedTaskIds = [] }: Plan): Task[] {
  return liveTasks(tasks).filter(
    (task) =>
      revertedTaskIds.includes(task.id) && task.status !== 'skipped' && !bringsWhole(task, mergedPaths(task, commits)),
  )
}

/** A plan is done when the repository shows the last of its work merged. A tick on the board never closes it. */
export function finishWhenMerged(turn: Turn): void {
  const { plan, events } = turn
  const hasNews = events.some(({ type }) => type === 'task.work-merged' || type === 'repository-status.found')
  if (!hasNews || plan.status !== 'open' || holdOnWork(plan) !== null) return
  if (openWork(plan).length > 0 || waitingWork(plan).length > 0 || mergedTasks(plan).length === 0) return
  endPlan({ ...turn, actor: null }, 'done', 'All of its work is merged.')
}
