import type { Plan } from '@/lib/engine/plan/plan'
import type { CommitLink } from '@/lib/engine/tasks/commits'
import { pathsOfTask } from '@/lib/engine/tasks/rounds'
import { liveTasks, type Task } from '@/lib/engine/tasks/task'
import { touchedPaths } from '@/lib/grounding/verify/planned-work'
import { namedTasks } from './named-tasks'
import { keysOf, shortLinks, type Bid, type Mentioning } from './short-ids'

/**
 * Gives the links of a commit to a plan's tasks. Only a change to a task's files backs it. The message says whose
 * change it is; failing that, the task's test does.
 */
export function commitLinker(plan: Plan): (commit: Mentioning & { isMerge: boolean }, bids: Bid[]) => CommitLink[] {
  const tasks = liveTasks(plan.tasks)
  const byId = new Map(tasks.map((task) => [task.id, task]))
  const byTest = new Map<string | null, Task[]>()
  for (const task of tasks) if (!byTest.get(task.test)?.push(task)) byTest.set(task.test, [task])

  return (commit, bids) => {
    const links = new Map<string, CommitLink>()
    const link = (
      task: Task | undefined,
      stateOf: (paths: string[], task: Task) => CommitLink['state'] | null,
    ): void => {
      if (!task || links.has(task.id)) return
      const paths = touchedPaths(pathsOfTask(task), commit.paths)
      const state = stateOf(paths, task)
      if (state) links.set(task.id, { taskId: task.id, state, paths })
    }
    // A task with no files leaves nothing to go by but the message.
    const named = (paths: string[], task: Task): CommitLink['state'] =>
      paths.length > 0 || pathsOfTask(task).length === 0 ? 'named' : 'suggested'
    for (const task of namedTasks(commit.words, plan.key, tasks)) link(task, named)
    for (const { taskId, state } of shortLinks(plan, commit, bids))
      link(byId.get(taskId), state === 'named' ? named : () => state)
    // A merge touches the files that its own commits touch, and those are linked already.
    if (commit.isMerge) return [...links.values()]

    const keys = keysOf(commit)
    const namesPlan = keys.includes(plan.key)
    const namesTasks = links.size > 0
    for (const sharers of commit.paths.map((path) => byTest.get(path) ?? [])) {
      const isTold = sharers.length === 1 ? namesPlan || keys.length === 0 : namesPlan && !namesTasks
      for (const task of sharers)
        link(task, (paths) =>
          isTold && paths.length >= Math.min(2, pathsOfTask(task).length) ? 'matched' : 'suggested',
        )
    }
    for (const task of namesPlan && !namesTasks ? (byTest.get(null) ?? []) : [])
      link(task, (paths) => (paths.length > 0 ? 'matched' : null))
    return [...links.values()]
  }
}

/** A commit's links, with one to each task that its pull request backs and whose files it changes. */
export function withRequestLinks(
  { tasks }: Plan,
  own: CommitLink[],
  { taskIds }: { taskIds: string[] },
  changed: string[],
): CommitLink[] {
  const links = new Map(own.map((link) => [link.taskId, link]))
  for (const task of tasks.filter(({ id }) => taskIds.includes(id) && links.get(id)?.state !== 'named')) {
    const paths = touchedPaths(pathsOfTask(task), changed)
    if (paths.length > 0) links.set(task.id, { taskId: task.id, state: 'matched', paths })
  }
  return [...links.values()]
}
