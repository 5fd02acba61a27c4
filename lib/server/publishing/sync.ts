import type { Fault } from '@/lib/engine/faults/fault'
import type { Plan } from '@/lib/engine/plan/plan'
import type { BranchRead } from '@/lib/engine/publishing/publish-reports'
import { branchOf } from '@/lib/engine/publishing/publishing'
import { TASK_STATUSES } from '@/lib/engine/tasks/task'
import { compose } from '@/lib/formats/publishing/compose'
import { readStatuses, type Revision } from '@/lib/formats/publishing/read-statuses'
import { syncEdits } from '@/lib/formats/publishing/sync-edits'
import { kindOf, pathOf, type TrackedFile } from '@/lib/formats/publishing/tracked-file'
import { checkForm } from '@/lib/formats/read-artifacts/check-artifacts'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import { contains, type Tips } from '@/lib/repo/publish/merge-tips'
import type { Database } from '@/lib/server/core/database/client'
import { refreshInbox } from '@/lib/server/inbox/refresh-inbox'
import { announce } from '@/lib/server/live/announce'
import { changePlan, lockPlan } from '@/lib/server/plans/change-plan'
import { readSide, type ReadSide } from './read-side'
import { recordPush } from './record-push'
import { storeTracking, type Tracking } from './tracking'

/** A clone that was fetched after `tracking` was loaded, so that it cannot be behind what is known. */
export interface Fetched {
  gitDir: string
  targetBranch: string
  tracking: Tracking & { version: number }
}

/** Null when the target branch is gone, or has no commits. */
export async function tipsOf({ gitDir, targetBranch }: Fetched, plan: Pick<Plan, 'key'>): Promise<Tips | null> {
  const main = await findCommit(gitDir, `refs/heads/${targetBranch}`)
  return main === null ? null : { main, branch: await findCommit(gitDir, `refs/heads/${branchOf(plan)}`) }
}

type SyncFault = Pick<Fault, 'kind' | 'trigger' | 'recovery'>

function formFaults({ path, before, after }: Revision): SyncFault[] {
  const kind = kindOf(path)
  if (kind === 'other' || kind === 'checklist' || kind === 'gate-records') return []
  const known = before === '' ? [] : checkForm(kind, before).map(({ trigger }) => trigger)
  return checkForm(kind, after)
    .filter(({ trigger }) => !known.includes(trigger))
    .map((fault) => ({ ...fault, trigger: `${path}: ${fault.trigger}` }))
}

function reportOf(plan: Plan, side: ReadSide, revisions: Revision[], files: TrackedFile[]): BranchRead {
  const { branch, commit } = side
  const { statuses, unknown } = readStatuses(revisions)
  const findings = [
    ...revisions.flatMap(formFaults),
    ...unknown.map((what): SyncFault => ({
      kind: 'malformed',
      trigger: `${what}, which is none of ${TASK_STATUSES.join(', ')}.`,
      recovery: null,
    })),
  ]
  const warning = ({ kind, trigger, recovery }: SyncFault): Fault => ({
    phase: plan.phase,
    step: `read the plan’s files on ${branch}`,
    kind,
    trigger,
    recovery: recovery ?? 'The plan was left as it is.',
    outcome: 'recovered',
    suggestion: 'Mend it in the repository, or publish over it.',
  })
  const edited = compose(plan, files).composed.filter(({ edits }) =>
    edits.some(({ source }) => source?.commit === commit),
  )
  return {
    type: 'branchRead',
    branch,
    commit,
    statuses: plan.tasks.flatMap(({ id, label }) => {
      const status = statuses.get(label.toLowerCase())
      return status ? { taskId: id, status } : []
    }),
    editedPaths: edited.map(({ path }) => path),
    faults: findings.map(warning),
  }
}

/**
 * Takes in what has changed in a plan's files on its own branch and its target. Returns the paths that could not be
 * read, or null if a publish or a decision got there first and nothing was stored.
 */
export async function syncPlan(db: Database, plan: Plan, fetched: Fetched, tips: Tips): Promise<string[] | null> {
  const { gitDir, targetBranch, tracking } = fetched
  const { pending } = tracking
  const isOn = async (tip: string | null): Promise<boolean> =>
    tip !== null && pending !== null && contains(gitDir, tip, pending.report.commit)
  const landed = (await isOn(tips.branch)) || (await isOn(tips.main)) ? pending : null

  const { composed, dropped } = compose(plan, (landed ?? tracking).files)
  let files = [...composed.map(({ tracked }) => tracked), ...dropped]
  const sources = [
    ...(tips.branch === null ? [] : [{ branch: branchOf(plan), commit: tips.branch, isDefault: false }]),
    { branch: targetBranch, commit: tips.main, isDefault: true },
  ]
  const reports: BranchRead[] = []
  const unreadable: string[] = []
  for (const source of sources) {
    const side = await readSide(gitDir, source, files)
    const taken = files.map((file) => syncEdits(file, side))
    const revisions = taken.flatMap(({ revision }) => revision ?? [])
    files = taken.map(({ file }) => file)
    if (revisions.length > 0) reports.push(reportOf(plan, side, revisions, files))
    unreadable.push(...side.unreadable.filter((path) => files.some((file) => pathOf(file) === path)))
  }

  return db.$transaction(async (tx) => {
    const locked = await lockPlan(tx, plan.id)
    const stored = await tx.planTracking.findUnique({ where: { planId: plan.id }, select: { version: true } })
    const isOvertaken = (stored?.version ?? 0) !== tracking.version
    if (!locked || isOvertaken || locked.plan.publishing.job?.id !== plan.publishing.job?.id) return null
    if (landed) locked.plan = await recordPush(tx, locked, landed)
    for (const report of reports) locked.plan = await changePlan(tx, locked, report, null)
    await storeTracking(tx, plan.id, {
      files: files.filter(({ written, shared }) => written + shared !== ''),
      sharedDigest: (landed ?? tracking).sharedDigest,
      readAt: JSON.stringify(tips),
      pending: landed ? null : pending,
    })
    if (reports.length > 0) await refreshInbox(tx, locked)
    // An edit that was withdrawn makes no event, yet takes its proposal off the screen.
    if (reports.length > 0)
      await announce(tx, { topic: 'plan', workspaceId: locked.workspaceId, planKey: plan.key, touched: ['state'] })
    return unreadable
  })
}
