import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { waitingStatuses } from '@/lib/engine/publishing/held-statuses'
import { STATUS_NAMES } from '@/lib/engine/tasks/task'
import { obstacleTo } from '@/lib/engine/tasks/work-rule'
import { countOf } from '@/lib/text/wording'
import type { TaskFacts } from './task-facts'
import { useMoveTask } from './use-move-task'

const MOST_LISTED = 10

/** The ticks from git that the board cannot take yet, each with the reason. */
export function WaitingStatuses({ facts }: { facts: TaskFacts }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const [move, dialog] = useMoveTask(send)
  const waiting = waitingStatuses(plan)
  if (waiting.length === 0) return dialog
  return (
    <Notice tone="accent" title="From the repository, to be taken as soon as the task can move">
      <ul className="space-y-1.5">
        {waiting.slice(0, MOST_LISTED).map(({ task, taskId, status, branch }) => {
          const obstacle = obstacleTo(plan, task, { status }, null, facts.graph.openBefore)
          const settle = (accept: boolean, words: string): ReactNode => (
            <Button
              size="sm"
              aria-label={`${words}: ${task.label}`}
              onClick={() => move({ type: 'settleStatus', taskId, status, accept })}
            >
              {words}
            </Button>
          )
          return (
            <li key={taskId} className="flex flex-wrap items-center gap-2">
              <span className="min-w-48 flex-1 wrap-anywhere">
                {task.label} is {STATUS_NAMES[status].toLowerCase()} on {branch}. {obstacle?.message}
              </span>
              {canEdit && obstacle?.cause === 'order' && settle(true, 'Take it now')}
              {canEdit && settle(false, 'Discard')}
            </li>
          )
        })}
      </ul>
      {waiting.length > MOST_LISTED && <p>And {countOf(waiting.length - MOST_LISTED, 'more task')}.</p>}
      {dialog}
    </Notice>
  )
}
