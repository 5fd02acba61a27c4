import { successCriteriaOf } from '@/lib/engine/coherence/coverage'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { unitLabel, type Design } from '@/lib/engine/artifacts/design'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { assessRisk } from '@/lib/engine/assessment/risk'
import type { WorkState } from '@/lib/engine/board/columns'
import { ownerOf } from '@/lib/engine/board/owner'
import { workStateOf } from '@/lib/engine/board/work-state'
import { uncoveredCriteria } from '@/lib/engine/coherence/coverage'
import { doubtsOf } from '@/lib/engine/coherence/doubts'
import { decisionsToFollow } from '@/lib/engine/engineering/engineering'
import { enforcementOf, GATES, type GateId, type GatePolicy } from '@/lib/engine/gates/gate'
import { standingOf } from '@/lib/engine/gates/standing'
import { nextStep } from '@/lib/engine/plan/next-step'
import type { Person } from '@/lib/engine/plan/person'
import { wantsPullRequest } from '@/lib/engine/hosts/owed-to-host'
import type { Plan } from '@/lib/engine/plan/plan'
import type { BranchHead } from '@/lib/engine/target/retarget'
import { openOmissions } from '@/lib/engine/tasks/omissions'
import { waitingWork } from '@/lib/engine/tasks/proposed-work'
import { isFinished, liveTasks } from '@/lib/engine/tasks/task'
import { graphOf } from '@/lib/engine/tasks/task-graph'
import { environment } from '@/lib/server/core/environment'
import type { PlanRules } from '@/lib/server/plans/rules-of'
import { adviceOn, openQuestion } from './advice'
import { partVersion } from './plan-edits'
import { presentReviews } from './present-reviews'
import type { PlanShape, PlanSummaryShape } from './shapes'

interface Repository {
  id: string
  name: string
}

export function planUrl(workspace: string, key: string): string {
  return `${environment().publicUrl}/w/${workspace}/plans/${key}`
}

interface Listed extends Pick<Plan, 'key' | 'title' | 'status' | 'phase' | 'priority' | 'targetDate' | 'updatedAt'> {
  workState: WorkState
  owner: Person | null
}

export function presentSummary(
  workspace: string,
  { key, title, status, phase, workState, owner, priority, targetDate, updatedAt }: Listed,
  { id, name }: Repository,
): PlanSummaryShape {
  return {
    id: key,
    title,
    status,
    phase,
    column: workState,
    owner: owner?.name ?? null,
    priority,
    targetDate,
    repository: { id, name },
    url: planUrl(workspace, key),
    updatedAt,
  }
}

function presentGate(plan: Plan, policy: GatePolicy, gate: GateId): PlanShape['gates'][number] {
  const { kind } = standingOf(plan, gate, policy)
  return {
    id: gate,
    enforcement: enforcementOf(gate, policy),
    status: kind === 'HIGH' || kind === 'MEDIUM' || kind === 'LOW' ? 'passed' : kind,
    confidence: plan.gates[gate].last?.confidence ?? null,
  }
}

function presentDesign(plan: Plan, design: Design): PlanShape['design'] {
  const labels = new Map(design.units.map((unit) => [unit.id, unitLabel(unit)]))
  return {
    version: partVersion(plan, 'design'),
    approach: design.approach,
    technicalDesign: design.technicalDesign,
    alternatives: design.alternatives.map(({ name, tradeOff }) => ({ name, tradeOff })),
    rolloutNotes: design.rolloutNotes,
    complexity: assessComplexity(plan.research, design).level,
    units: design.units.map((unit) => ({
      id: unitLabel(unit),
      version: partVersion(plan, `unit.${unit.id}`),
      name: unit.name,
      goal: unit.goal,
      stage: unit.stage,
      dependencies: unit.dependsOn.flatMap((id) => labels.get(id) ?? []),
      files: unit.files.map(({ path, intent }) => ({ path, intent })),
      criteria: criteriaOf(unit).map(({ text }) => text),
      scenarios: unit.scenarios,
    })),
    decisions: decisionsToFollow(plan),
    precedents: (design.basis?.precedents ?? []).map(({ commit, subject }) => ({
      commit,
      subject,
      followed: commit === design.basis?.followed,
    })),
    nextUnitId: unitLabel({ number: design.nextUnitNumber }),
  }
}

export function presentPlan(
  workspace: string,
  plan: Plan,
  repository: Repository,
  { policy, approvers }: PlanRules,
  target: BranchHead,
): PlanShape {
  const workState = workStateOf(plan, nextStep(plan, policy))
  const { scope, research, design, delivery } = plan
  const { job, failure, last, pullRequest } = plan.publishing
  const tasks = liveTasks(plan.tasks)
  return {
    next: adviceOn(plan, policy, planUrl(workspace, plan.key)),
    ...presentSummary(workspace, { ...plan, workState, owner: ownerOf(plan, approvers) }, repository),
    revision: plan.revision,
    request: plan.request,
    targetBranch: target.branch,
    targetCommit: target.commit,
    folders: plan.folders ?? [],
    mode: plan.mode,
    pace: plan.pace,
    question: openQuestion(plan),
    doubts: doubtsOf(plan),
    gates: GATES.map((gate) => presentGate(plan, policy, gate)),
    ...presentReviews(plan, policy),
    scope: scope && {
      version: partVersion(plan, 'scope'),
      problem: scope.problem,
      intendedBehavior: scope.intendedBehavior,
      successCriteria: successCriteriaOf(plan).map(({ text }) => text),
      uncoveredCriteria: uncoveredCriteria(plan).map(({ text }) => text),
      additionalContext: scope.additionalContext,
    },
    research: research && {
      version: partVersion(plan, 'research'),
      summary: research.summary,
      keyTerms: research.keyTerms,
      stack: research.stack,
      externalFindings: research.externalFindings,
      riskAreas: assessRisk(research, design).areas,
      risk: assessRisk(research, plan.design).level,
      patterns: research.patterns.map(({ citation, summary }) => ({ path: citation.path, summary })),
      constraints: research.constraints,
    },
    design: design && presentDesign(plan, design),
    delivery: delivery && {
      version: partVersion(plan, 'delivery'),
      overview: delivery.overview,
      operations: delivery.operations,
      risks: delivery.risks.map(({ risk, impact, mitigation }) => ({ risk, impact, mitigation })),
    },
    tasks: {
      total: tasks.length,
      finished: tasks.filter(({ status }) => isFinished(status)).length,
      ready: graphOf(plan).ready.size,
    },
    drifted: plan.citations.filter(({ drift }) => drift).length,
    omissions: openOmissions(plan),
    proposedWork: waitingWork(plan).length,
    publishing: {
      running: job !== null || wantsPullRequest(plan),
      failure: failure ?? pullRequest?.failure ?? null,
      last: last && { branch: last.branch, commit: last.commit, at: last.at },
    },
    ticket: plan.ticket?.url ?? null,
    pullRequests: (plan.pullRequests ?? []).map(({ number, title, url, branch, state, ci, verdict, outside }) => {
      return { number, title, url, branch, state, ci, verdict, outside }
    }),
  }
}
