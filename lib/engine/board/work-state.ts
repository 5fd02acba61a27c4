import type { NextStep } from '@/lib/engine/plan/next-step'
import type { Plan } from '@/lib/engine/plan/plan'
import { unansweredReviews } from '@/lib/engine/reviews/review-items'
import { backs } from '@/lib/engine/tasks/commits'
import { liveTasks } from '@/lib/engine/tasks/task'
import type { WorkState } from './columns'

function isWorkBegun({ phase, tasks, commits }: Plan): boolean {
  if (phase !== 'complete') return false
  const begun = liveTasks(tasks).some(({ status }) => status !== 'not-started' && status !== 'skipped')
  return begun || commits.some(({ links }) => links.some(backs))
}

/** The plan's column. A review that is asked for while the work goes on stops nothing, so it moves no card. */
export function workStateOf(plan: Plan, next: NextStep): WorkState {
  if (next.step === 'ended') return 'done'
  if (next.step === 'awaiting-approval' || (next.step === 'sign-off' && !next.returned)) return 'review'
  if (isWorkBegun(plan)) return 'building'
  if (plan.reviewing.requests.length > 0) return 'review'
  return next.step === 'tasks' && unansweredReviews(plan).length === 0 ? 'ready' : 'planning'
}
