import type { UnitFile } from '@/lib/engine/artifacts/design'
import { uncoveredCriteria } from '@/lib/engine/coherence/coverage'
import type { Plan } from '@/lib/engine/plan/plan'
import { countOf, listOf } from '@/lib/text/wording'
import { backingOf, backs, type Backing, type PlanCommit, type PromisedSymbol } from './commits'
import { lacksTasks } from './preview-slicing'
import { pathsOfTask } from './rounds'
import { liveTasks, type Task } from './task'

/** What the commits that back a task did of what it planned. */
export interface ActualWork {
  place: 'nowhere' | 'branch' | 'merged'
  changed: string[]
  untouched: string[]
  symbols: PromisedSymbol[]
}

export function actualWork(task: Task, backing: Backing | undefined): ActualWork {
  const commits = backing?.commits ?? []
  const linksOf = (some: PlanCommit[]): PlanCommit['links'] =>
    some.flatMap(({ links }) => links.filter(({ taskId }) => taskId === task.id))
  const pathsOf = (some: PlanCommit[]): string[] => linksOf(some).flatMap(({ paths = [] }) => paths)
  const touched = pathsOf(commits)
  // A squash leaves its commits on their branch, so it is their files that must have arrived since they were written.
  const hasArrived = (commit: PlanCommit): boolean => {
    const since = commits.filter(({ mergedAt }) => mergedAt && mergedAt >= commit.at)
    return since.length > 0 && pathsOf([commit]).every((path) => pathsOf(since).includes(path))
  }
  const isMerged = commits.every((commit) => Boolean(commit.mergedAt) || hasArrived(commit))
  const symbols = linksOf(commits).flatMap((link) => link.symbols ?? [])
  const names = [...new Set(symbols.map(({ name }) => name))]
  return {
    place: commits.length === 0 ? 'nowhere' : isMerged ? 'merged' : 'branch',
    changed: pathsOfTask(task).filter((path) => touched.includes(path)),
    untouched: pathsOfTask(task).filter((path) => !touched.includes(path)),
    symbols: names.map((name) => ({ name, found: symbols.some((each) => each.name === name && each.found) })),
  }
}

export interface OutsideChange {
  commit: PlanCommit
  files: UnitFile[]
  /** How many more there are than `files` lists. */
  more: number
}

/** The commits of a task, or of the plan's pull requests, that change files that the plan does not have. */
export function changesOutside({ commits, design }: Pick<Plan, 'commits' | 'design'>): OutsideChange[] {
  // The commits are as of the last fetch, and a file may have been accepted since.
  const listed = new Set(design?.units.flatMap(({ files }) => files.map(({ path }) => path)))
  return commits.flatMap((commit) => {
    const { links, outside, outsideCount, created, deleted } = commit
    const files = outside
      .filter((path) => !listed.has(path))
      .map((path): UnitFile => ({
        path,
        intent: created?.includes(path) ? 'create' : deleted?.includes(path) ? 'delete' : 'modify',
      }))
    const more = outsideCount - outside.length
    return (links.some(backs) || commit.pullRequest !== undefined) && files.length + more > 0
      ? { commit, files, more }
      : []
  })
}

/** What stands between a plan and all of its work being merged, a sentence each. */
export function openWork(plan: Plan): string[] {
  const backing = backingOf(plan)
  const tasks = liveTasks(plan.tasks).filter(({ status }) => status !== 'skipped')
  const ticked = tasks.filter(({ status }) => status === 'completed')
  const sentence = (some: Task[], one: string, several: string): string[] => {
    const names = some.length > 4 ? countOf(some.length, 'task') : listOf(some.map(({ label }) => label))
    return some.length === 0 ? [] : [`${names} ${some.length === 1 ? one : several}.`]
  }
  return [
    ...(lacksTasks(plan) || uncoveredCriteria(plan).length > 0 ? ['Not every criterion has a task.'] : []),
    ...sentence(
      tasks.filter(({ status }) => status !== 'completed'),
      'is not finished',
      'are not finished',
    ),
    ...sentence(
      ticked.filter(({ id }) => backing.get(id)?.flag === 'tick-without-code'),
      'is ticked, but no commit changes its files',
      'are ticked, but no commit changes their files',
    ),
    ...sentence(
      ticked.filter((task) => actualWork(task, backing.get(task.id)).place === 'branch'),
      'is not merged',
      'are not merged',
    ),
  ]
}
