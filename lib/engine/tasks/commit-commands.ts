import { z } from 'zod'
import { listOf } from '@/lib/text/wording'
import { unitFileSchema, type UnitFile } from '@/lib/engine/artifacts/design'
import { idSchema } from '@/lib/engine/limits'
import { record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { unitHandlers } from '@/lib/engine/plan/unit-commands'
import { refuse } from '@/lib/engine/refusal'
import { changesOutside } from './actual-work'
import { backs, type PlanCommit } from './commits'
import { followMerges } from './follow-merges'
import { liveTask } from './mark-task'
import { liveTasks } from './task'

/** Every commit that has to do with the plan now, newest first. No link has a person's verdict yet. */
export interface CommitsRead {
  type: 'commitsRead'
  commits: PlanCommit[]
  /** The ids of merged commits that the plan had, and that have been reverted since. */
  reverted?: string[]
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
    links: commit.links.map((link) => ({
      ...link,
      state: (link.state !== 'named' && verdicts.get(linkKey(commit, link.taskId))) || link.state,
    })),
  }))
}

export function commitsRead(turn: Turn, { commits, reverted = [] }: CommitsRead): void {
  const { plan } = turn
  const known = plan.commits
  const backed = (): Set<string> =>
    new Set(plan.commits.flatMap(({ links }) => links.filter(backs).map(({ taskId }) => taskId)))
  const before = backed()
  plan.commits = withVerdicts(commits, plan.commits)
  const now = backed()
  const labels = (some: Set<string>, but: Set<string>): string[] =>
    plan.tasks.filter(({ id }) => some.has(id) && !but.has(id)).map(({ label }) => label)
  const [found, lost] = [labels(now, before), labels(before, now)]
  if (found.length > 0) record(turn, 'task.commits-found', `found commits for ${listOf(found)}`, { labels: found })
  if (lost.length > 0)
    record(turn, 'task.commits-lost', `no longer finds commits for ${listOf(lost)}`, { labels: lost })
  followMerges(turn, known, reverted)
}

/** Takes files that were changed outside the plan into the unit of the first of these tasks, or else the last unit. */
export function acceptFiles(turn: Turn, taskIds: string[], add: UnitFile[], source: Record<string, unknown>): void {
  const { tasks, design } = turn.plan
  const unitId = liveTasks(tasks).find(({ id }) => taskIds.includes(id))?.unitId ?? design?.units.at(-1)?.id
  if (!unitId) refuse('conflict', 'The plan has no unit to take these files yet.')
  if (add.length === 0) return
  const paths = add.map(({ path }) => path)
  record(turn, 'change.accepted', `accepted ${listOf(paths)} into the plan`, { ...source, paths })
  unitHandlers.mendFiles(turn, { type: 'mendFiles', unitId, remove: null, add })
}

export const commitCommandSchemas = [
  z.object({ type: z.literal('judgeCommit'), taskId: idSchema, commit: idSchema, accept: z.boolean() }),
  z.object({ type: z.literal('acceptChanges'), commit: idSchema, paths: z.array(unitFileSchema.shape.path).min(1) }),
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

  acceptChanges(turn, { commit, paths }) {
    const { plan } = turn
    const known = plan.commits.find(({ id }) => id === commit)
    const links = known?.links.filter(backs) ?? []
    if (links.length === 0 && known?.pullRequest === undefined)
      refuse('stale', 'That commit no longer backs a task. Its branch may have been rewritten.')
    const outside = changesOutside(plan).find((each) => each.commit.id === commit)?.files ?? []
    const add = outside.filter(({ path }) => paths.includes(path))
    acceptFiles(
      turn,
      links.map(({ taskId }) => taskId),
      add,
      { commit },
    )
    for (const link of links) link.paths = [...(link.paths ?? []), ...add.map(({ path }) => path)]
  },
}
