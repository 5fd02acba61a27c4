import type { Fault } from '@/lib/engine/faults/fault'
import { recordFault } from '@/lib/engine/faults/record-fault'
import { record, type Turn } from '@/lib/engine/plan/turn'
import { liveTasks, type TaskStatus } from '@/lib/engine/tasks/task'
import { obstacleTo, openPrerequisitesIn } from '@/lib/engine/tasks/work-rule'
import { countOf } from '@/lib/text/wording'
import { heldStatuses } from './held-statuses'
import { branchOf, type FoundStatus, type PublishStep } from './publishing'
import { foundInWords, takeWaitingStatuses } from './take-statuses'

export interface PublishProgressed {
  type: 'publishProgressed'
  jobId: string
  step: PublishStep
  isRetry: boolean
}

/** The commit is on the branch. A push that was cut off may be found there long after its job. */
export interface Published {
  type: 'published'
  commit: string
  by: string
  /** By task id, as the commit has them. */
  statuses: Record<string, TaskStatus>
  warnings: string[]
}

export interface PublishEnded {
  type: 'publishEnded'
  jobId: string
  /** Why the first try failed, if a second was made. */
  retriedAfter: string | null
  failure: string | null
}

/** What has changed in the plan's files on one branch. */
export interface BranchRead {
  type: 'branchRead'
  branch: string
  commit: string
  statuses: { taskId: string; status: FoundStatus }[]
  /** Files with edits that wait for a decision. */
  editedPaths: string[]
  faults: Fault[]
}

export interface EditSettled {
  type: 'editSettled'
  path: string
  /** Such as "Overview". */
  title: string
  accepted: boolean
  theirs: string
}

export type PublishReport = PublishProgressed | Published | PublishEnded | BranchRead | EditSettled

function storageFault({ plan }: Turn, fault: Omit<Fault, 'phase' | 'step' | 'kind'>): Fault {
  return { phase: plan.phase, step: 'publish the plan', kind: 'storage', ...fault }
}

/** The three-way merge. What only the repository changed joins the statuses that wait, and is taken from there. */
function mergeStatuses(turn: Turn, { statuses, branch, commit }: BranchRead): void {
  const { plan } = turn
  const { publishing } = plan
  const tasks = new Map(liveTasks(plan.tasks).map((task) => [task.id, task]))
  const held = new Map(heldStatuses(plan).map(({ task, ...each }) => [task.id, each]))
  const news = new Set<string>()
  for (const { taskId, status: found } of statuses) {
    const task = tasks.get(taskId)
    const base = publishing.statusBases[taskId] ?? 'not-started'
    const waited = held.get(taskId)?.follows
    const status = found !== 'unticked' ? found : base === 'completed' ? (waited ?? 'not-started') : base
    if (!task || status === base) continue
    publishing.statusBases[taskId] = status
    held.delete(taskId)
    if (task.status === status) continue
    const follows = waited ?? base
    held.set(taskId, { taskId, status, branch, commit, ...(task.status === follows && { follows }) })
    news.add(taskId)
  }
  publishing.heldStatuses = [...held.values()]
  takeWaitingStatuses(turn)

  const openBefore = openPrerequisitesIn(plan)
  for (const { task, ...theirs } of heldStatuses(plan).filter(({ taskId }) => news.has(taskId))) {
    const obstacle = theirs.follows && obstacleTo(plan, task, theirs, null, openBefore)
    const why = obstacle ? `which waits. ${obstacle.message}` : 'which needs a decision'
    record(turn, 'repository-status.held', `${foundInWords(task, theirs)}, ${why}`, { ...theirs })
  }
}

export const publishReportHandlers = {
  publishProgressed({ plan }: Turn, { jobId, step, isRetry }: PublishProgressed): void {
    if (plan.publishing.job?.id === jobId) Object.assign(plan.publishing.job, { step, isRetry })
  },

  published(turn: Turn, { commit, by, statuses, warnings }: Published): void {
    const branch = branchOf(turn.plan)
    const last = { commit, branch, at: turn.now, by, warnings }
    const { publishing } = turn.plan
    const kept = publishing.heldStatuses.filter(({ taskId, status }) => statuses[taskId] === status)
    Object.assign(publishing, { last, failure: null, statusBases: statuses, heldStatuses: kept })
    delete publishing.formerTarget
    record(turn, 'plan.published', `published the plan to ${branch}, at ${commit.slice(0, 7)}`, { commit, branch, by })
    for (const trigger of warnings) {
      const [recovery, suggestion] = ['The rest was published.', 'Look at that file, then publish again.']
      recordFault(turn, storageFault(turn, { trigger, recovery, outcome: 'recovered', suggestion }))
    }
  },

  publishEnded(turn: Turn, { jobId, retriedAfter, failure }: PublishEnded): void {
    const { publishing } = turn.plan
    if (publishing.job?.id !== jobId) return
    Object.assign(publishing, { job: null, failure })
    const trigger = failure ?? retriedAfter
    if (trigger === null) return
    const fault = {
      trigger,
      recovery: retriedAfter === null ? null : 'It was tried once more.',
      outcome: failure === null ? 'recovered' : 'terminated',
      suggestion:
        failure === null ? 'That worked, so nothing is needed.' : 'Nothing is lost, and you can publish again.',
    } as const
    recordFault(turn, storageFault(turn, fault))
  },

  branchRead(turn: Turn, report: BranchRead): void {
    const { branch, commit, editedPaths } = report
    mergeStatuses(turn, report)
    for (const fault of report.faults) recordFault(turn, fault)
    if (editedPaths.length === 0) return
    const summary = `found edits to ${countOf(editedPaths.length, 'file')} of the plan on ${branch}, at ${commit.slice(0, 7)}`
    record(turn, 'repository-edit.found', summary, { branch, commit, paths: editedPaths })
  },

  editSettled(turn: Turn, { path, title, accepted, theirs }: EditSettled): void {
    const verb = accepted ? 'accepted' : 'refused'
    record(turn, `repository-edit.${verb}`, `${verb} the repository’s edit to “${title}” in ${path}`, { path, theirs })
  },
}
