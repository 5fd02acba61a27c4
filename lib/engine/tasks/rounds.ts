import { allFiles } from './criterion-files'
import { isFinished, type Task } from './task'
import type { TaskGraph } from './task-graph'

export interface SharedFiles {
  tasks: Task[]
  paths: string[]
}

/** Tasks of which none waits for another, so that they can run side by side. */
export interface Round {
  /** From 1. */
  number: number
  tasks: Task[]
  /** Where two people who took these at once would change the same file. */
  shared: SharedFiles[]
}

export function pathsOfTask({ files, test }: Pick<Task, 'files' | 'test'>): string[] {
  return [...new Set([...allFiles(files), ...(test === null ? [] : [test])])]
}

/** The files that several unfinished tasks have, gathered by who has them. A folder holds every file in it. */
export function sharedFiles(tasks: Task[]): SharedFiles[] {
  const unfinished = tasks.filter(({ status }) => !isFinished(status))
  const holders = new Map<string, Task[]>()
  for (const task of unfinished)
    for (const path of pathsOfTask(task)) if (!holders.get(path)?.push(task)) holders.set(path, [task])
  const folders = [...holders].filter(([path]) => path.endsWith('/'))
  const shared = new Map<string, SharedFiles>()
  for (const [path, own] of holders) {
    const all = new Set([...own, ...folders.flatMap(([folder, others]) => (path.startsWith(folder) ? others : []))])
    if (all.size < 2) continue
    const sharing = unfinished.filter((task) => all.has(task))
    const key = sharing.map(({ id }) => id).join()
    shared.set(key, { tasks: sharing, paths: [...(shared.get(key)?.paths ?? []), path] })
  }
  return [...shared.values()]
}

export function roundsOf({ groups }: Pick<TaskGraph, 'groups'>): Round[] {
  const rounds: Task[][] = []
  for (const { round, tasks } of groups) (rounds[round] ??= []).push(...tasks)
  return rounds.map((tasks, index) => ({ number: index + 1, tasks, shared: sharedFiles(tasks) }))
}

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth']

/** What people call a round: "Do first", or "Do 21st". */
export function roundName(number: number): string {
  const suffix = Math.floor(number / 10) % 10 === 1 ? 'th' : (['th', 'st', 'nd', 'rd'][number % 10] ?? 'th')
  return `Do ${ORDINALS[number - 1] ?? `${number}${suffix}`}`
}
