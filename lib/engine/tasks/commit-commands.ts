import { z } from 'zod'
import { listOf } from '@/lib/text/wording'
import { idSchema } from '@/lib/engine/limits'
import { record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import type { PlanCommit } from './commits'
import { liveTask } from './mark-task'

/** Every commit that has to do with the plan now, newest first. Its links are `named` or `suggested`. */
export interface CommitsRead {
  type: 'commitsRead'
  commits: PlanCommit[]
}

/** The same work has the same key after a rebase or an amend. */
function linkKey({ at, author, subject }: PlanCommit, taskId: string): string {
  return JSON.stringify([taskId, at, author, subject])
}

/** The commits that were read, with what people have said about those that they saw before. */
export function withVerdicts(read: PlanCommit[], known: PlanCommit[]): PlanCommit[] {
  const verdicts = new Map(
    known.flatMap((commit) =>
      commit.links
        .filter(({ state }) => state === 'accepted' || state === 'dismissed')
        .map(({ taskId, state }) => [linkKey(commit, taskId), state] as const),
    ),
  )
  return read.map((commit) => ({
    ...commit,
    links: commit.links.map(({ taskId, state }) => ({
      taskId,
      state: state === 'suggested' ? (verdicts.get(linkKey(commit, taskId)) ?? state) : state,
    })),
  }))
}

/** A commit never ticks a task: that stays a person's word, and the two are shown apart. */
export function commitsRead(turn: Turn, { commits }: CommitsRead): void {
  const { plan } = turn
  const named = (all: PlanCommit[]): Set<string> =>
    new Set(all.flatMap(({ links }) => links.filter(({ state }) => state === 'named').map(({ taskId }) => taskId)))
  const [before, now] = [named(plan.commits), named(commits)]
  plan.commits = withVerdicts(commits, plan.commits)
  const labels = (some: Set<string>, but: Set<string>): string[] =>
    plan.tasks.filter(({ id }) => some.has(id) && !but.has(id)).map(({ label }) => label)
  const [found, lost] = [labels(now, before), labels(before, now)]
  if (found.length > 0) record(turn, 'task.commits-found', `found commits for ${listOf(found)}`, { labels: found })
  if (lost.length > 0)
    record(turn, 'task.commits-lost', `no longer finds commits for ${listOf(lost)}`, { labels: lost })
}

export const commitCommandSchemas = [
  z.object({ type: z.literal('judgeCommit'), taskId: idSchema, commit: idSchema, accept: z.boolean() }),
] as const

export const commitHandlers: Handlers<typeof commitCommandSchemas> = {
  judgeCommit(turn, { taskId, commit, accept }) {
    const { label } = liveTask(turn.plan, taskId)
    const link = turn.plan.commits.find(({ id }) => id === commit)?.links.find((each) => each.taskId === taskId)
    if (!link) refuse('stale', `That commit is no longer suggested for ${label}. Its branch may have been rewritten.`)
    if (link.state === 'named') refuse('conflict', `That commit names ${label} itself, so it stays linked.`)
    const state = accept ? 'accepted' : 'dismissed'
    if (link.state === state) return
    link.state = state
    record(turn, `task.commit-${state}`, `${state} the commit ${commit.slice(0, 7)} for ${label}`, {
      taskId,
      label,
      commit,
    })
  },
}
