/** From the most pressing. The database stores a priority's place in this list. */
export const PLAN_PRIORITIES = ['urgent', 'high', 'medium', 'low', 'none'] as const
export type PlanPriority = (typeof PLAN_PRIORITIES)[number]

export const PLAN_PRIORITY_NAMES: Record<PlanPriority, string> = {
  urgent: 'Urgent',
  high: 'High priority',
  medium: 'Medium priority',
  low: 'Low priority',
  none: 'No priority',
}

export function rankOf(priority: PlanPriority): number {
  return PLAN_PRIORITIES.indexOf(priority)
}

export function priorityAt(rank: number): PlanPriority {
  return PLAN_PRIORITIES[rank] ?? 'none'
}
