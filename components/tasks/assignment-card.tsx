import type { ReactNode } from 'react'
import { CardLayout, type CardProps } from '@/components/inbox/card-layout'
import { usePlan } from '@/components/plan/plan-context'
import { Button, ButtonLink } from '@/components/ui/button'
import { paths } from '@/lib/client/paths'
import { TaskLabel, TickedText } from './task-marks'

export function AssignmentCard({ id }: CardProps): ReactNode {
  const { plan, workspace, canEdit, send } = usePlan()
  const task = plan.tasks.find(({ assignment }) => assignment?.id === id)
  if (!task) return null
  return (
    <CardLayout>
      <div className="wrap-anywhere">
        <p className="font-medium">
          <TaskLabel task={task} /> <TickedText text={task.title} />
        </p>
        <p className="text-muted">
          <TickedText text={task.criterion ?? task.goal} />
        </p>
      </div>
      <div className="flex flex-wrap gap-2">
        <ButtonLink size="sm" href={paths.task(workspace, plan.key, task.label)}>
          Open the task
        </ButtonLink>
        {canEdit && (
          <Button
            size="sm"
            variant="ghost"
            onClick={() => void send({ type: 'assignTask', taskId: task.id, assigneeId: null })}
          >
            Hand it back
          </Button>
        )}
      </div>
    </CardLayout>
  )
}
