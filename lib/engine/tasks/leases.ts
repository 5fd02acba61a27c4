import type { Plan } from '@/lib/engine/plan/plan'
import type { Turn } from '@/lib/engine/plan/turn'
import { liveTasks, type Task } from './task'
import { claimantOf } from './work-rule'

/** An agent keeps its claim this long after its last call about the plan. */
export const LEASE_MINUTES = 60

export interface Lease {
  tokenId: string
  endsAt: string
}

export function leaseEnd(renewedAt: string | number): string {
  return new Date(new Date(renewedAt).getTime() + LEASE_MINUTES * 60_000).toISOString()
}

/** A task that is blocked or handed in waits for people, so its agent may be silent. */
export function leaseOf({ updatedAt }: Pick<Plan, 'updatedAt'>, task: Task): Lease | null {
  const tokenId = claimantOf(task)
  if (tokenId === undefined || (task.status !== 'in-progress' && task.status !== 'not-started')) return null
  return { tokenId, endsAt: leaseEnd(task.assignment?.renewedAt ?? updatedAt) }
}

export interface AgentHeard {
  type: 'agentHeard'
  tokenId: string
}

export function agentHeard({ plan, now }: Turn, { tokenId }: AgentHeard): void {
  for (const task of liveTasks(plan.tasks))
    if (task.assignment && leaseOf(plan, task)?.tokenId === tokenId) task.assignment.renewedAt = now
}
