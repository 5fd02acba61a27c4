import { ARTIFACT_KINDS } from '@/lib/engine/history/content'
import { redraftQuickPlan, requestDraft } from '@/lib/engine/plan/drafts'
import { record, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { reopenSignOff } from '@/lib/engine/reviews/sign-off'
import { sameJson } from '@/lib/engine/same-json'
import { foldersInWords, targetOf, type Target } from './target'

export interface BranchHead {
  branch: string
  /** Null when the branch is gone. */
  commit: string | null
}

/** A target that was found in the repository. No request can carry one, so a plan never gets one that is made up. */
export interface Retargeted {
  type: 'retargeted'
  target: Target
  /** The branch that the plan had, and the one that it gets. */
  from: BranchHead
  to: BranchHead
}

function changeBranch(turn: Turn, { from, to }: Retargeted): void {
  const { plan } = turn
  if (plan.publishing.job) refuse('conflict', 'The plan is being published. Change its branch once that has ended.')
  const builtOn = from.commit ?? plan.baselineCommit
  if (plan.publishing.last && builtOn) plan.publishing.formerTarget ??= { branch: from.branch, commit: builtOn }
  // Work that has begun is found by what came after the baseline, so then it stays.
  if (plan.baselineCommit !== null && plan.commits.length === 0) plan.baselineCommit = to.commit
  record(turn, 'plan.retargeted', `changed the target branch from ${from.branch} to ${to.branch}`, {
    from: from.branch,
    to: to.branch,
  })
}

/** What is being drafted is of the old target, and so are the untouched drafts of a quick plan. */
function draftAnew(turn: Turn): void {
  for (const kind of ARTIFACT_KINDS) {
    const { jobId, from, follows } = turn.plan.drafting[kind]
    if (jobId === null) continue
    requestDraft(turn, kind, from)
    if (follows) turn.plan.drafting[kind].follows = true
  }
  if (turn.plan.research) redraftQuickPlan(turn, turn.plan.drafting.research.isAsDrafted ? 'research' : 'design')
}

/** The gates become due by themselves, since the target is a part of their subject. */
export function retargeted(turn: Turn, report: Retargeted): void {
  const { plan } = turn
  const { target } = report
  if (sameJson(targetOf(plan), target)) return
  if (plan.targetBranch !== target.targetBranch) changeBranch(turn, report)
  if (!sameJson(plan.folders ?? [], target.folders ?? [])) {
    const summary = target.folders
      ? `limited the plan to ${foldersInWords(target.folders)}`
      : 'opened the plan to the whole repository'
    record(turn, 'plan.folders-changed', summary, { from: plan.folders ?? [], to: target.folders ?? [] })
  }
  delete plan.targetBranch
  delete plan.folders
  Object.assign(plan, target)
  reopenSignOff(turn)
  draftAnew(turn)
}
