import type { UnitFile } from '@/lib/engine/artifacts/design'
import type { Verdict } from '@/lib/engine/hosts/pull-request'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Task } from '@/lib/engine/tasks/task'

export interface JudgedTask {
  task: Task
  isBacked: boolean
  /** With what is merged already, it brings every file and the test. */
  isWhole: boolean
  untouched: string[]
  isFalseTick: boolean
  /** The pull request is a revert that takes its work out. */
  isUndone: boolean
}

export interface JudgedPlan {
  plan: Plan
  isApproved: boolean
  /** The plan is open, and the pull request goes into its target branch. */
  mergeCounts: boolean
  tasks: JudgedTask[]
}

/** A pull request beside the plans that it names. */
export interface Judgement {
  verdict: Verdict
  plans: JudgedPlan[]
  outside: UnitFile[]
}
