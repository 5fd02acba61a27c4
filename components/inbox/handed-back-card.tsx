import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { StatusIcon, TaskLabel } from '@/components/tasks/task-marks'
import { Link } from '@/components/ui/link'
import { paths } from '@/lib/client/paths'
import { tasksHandedBack } from '@/lib/engine/inbox/hand-back'
import { nameFor } from '@/lib/engine/inbox/told-to'
import { CardLayout, type CardProps } from './card-layout'

export function HandedBackCard({ id }: CardProps): ReactNode {
  const { plan, workspace, me } = usePlan()
  const news = plan.handedBack?.find((each) => each.id === id)
  if (!news) return null
  const tasks = tasksHandedBack(plan, news)
  return (
    <CardLayout>
      {tasks.length === 0 ? (
        <p className="text-muted">The plan no longer waits for them. Open it to ask someone else.</p>
      ) : (
        <ul className="space-y-1">
          {tasks.map((task) => (
            <li key={task.id} className="flex flex-wrap items-center gap-x-2">
              <StatusIcon status={task.status} />
              <Link href={paths.task(workspace, plan.key, task.label)} className="wrap-anywhere hover:underline">
                <TaskLabel task={task} /> {task.title}
              </Link>
              <span className="text-xs text-muted">
                {task.assignee ? `Now with ${nameFor(me.name, task.assignee.name)}` : 'Free to take'}
              </span>
            </li>
          ))}
        </ul>
      )}
    </CardLayout>
  )
}
