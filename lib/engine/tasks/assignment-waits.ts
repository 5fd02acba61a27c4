import type { WaitSource } from '@/lib/engine/inbox/wait'
import { isFinished, liveTasks } from './task'

/** A task that someone else gave to a person is news to them until it is finished, or they put it away. */
export const assignmentWaits: WaitSource = (plan) =>
  liveTasks(plan.tasks).flatMap(({ label, title, status, assignee, assignment }) =>
    assignee && assignment && assignment.by.id !== assignee.id && !isFinished(status)
      ? {
          kind: 'assignment' as const,
          id: assignment.id,
          on: [assignee.id],
          by: assignment.by,
          summary: `assigned ${label} to ${assignee.name}: ${title}`,
        }
      : [],
  )
