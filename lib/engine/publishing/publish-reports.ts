import { countOf } from '@/lib/engine/assessment/wording'
import { recordFault, type Fault } from '@/lib/engine/faults/fault'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import { record, type Turn } from '@/lib/engine/plan/turn'
import { isStarted, STATUS_NAMES, type TaskStatus } from '@/lib/engine/tasks/task'
import { takeStatus } from './publish-commands'
import { branchOf, statusConflicts, type FoundStatus, type PublishStep } from './publishing'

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

function mergeStatus(turn: Turn, taskId: string, found: FoundStatus, { branch, commit }: BranchRead): void {
  const { plan } = turn
  const { publishing } = plan
  const task = plan.tasks.find(({ id }) => id === taskId)
  const base = publishing.statusBases[taskId] ?? 'not-started'
  const status = found !== 'unticked' ? found : base === 'completed' ? 'not-started' : base
  if (!task || task.retired || status === base) return
  publishing.statusBases[taskId] = status
  publishing.heldStatuses = publishing.heldStatuses.filter((held) => held.taskId !== taskId)
  if (task.status === status) return
  const theirs = { taskId, status, branch, commit }
  const isBarred = isStarted(status) && !isStarted(task.status) && !lastGateSettled(plan)
  const name = STATUS_NAMES[status].toLowerCase()
  if (task.status !== base || isBarred) {
    publishing.heldStatuses.push(theirs)
    record(turn, 'repository-status.held', `found ${task.label} ${name} on ${branch}, which needs a decision`, theirs)
    return
  }
  record(turn, 'repository-status.found', `found ${task.label} ${name} on ${branch}, at ${commit.slice(0, 7)}`, theirs)
  takeStatus(turn, theirs)
}

export const publishReportHandlers = {
  publishProgressed({ plan }: Turn, { jobId, step, isRetry }: PublishProgressed): void {
    if (plan.publishing.job?.id === jobId) Object.assign(plan.publishing.job, { step, isRetry })
  },

  published(turn: Turn, { commit, by, statuses, warnings }: Published): void {
    const branch = branchOf(turn.plan)
    const last = { commit, branch, at: turn.now, by, warnings }
    Object.assign(turn.plan.publishing, { last, failure: null, statusBases: statuses, heldStatuses: [] })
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
    const { publishing } = turn.plan
    const { branch, commit, editedPaths } = report
    const open = statusConflicts(turn.plan).map(({ taskId }) => taskId)
    publishing.heldStatuses = publishing.heldStatuses.filter(({ taskId }) => open.includes(taskId))
    for (const { taskId, status } of report.statuses) mergeStatus(turn, taskId, status, report)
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
