import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { stepsDoneOf, type Task } from '@/lib/engine/tasks/task'
import type { Step } from '@/lib/engine/tasks/task-brief'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import { TickedText } from './task-marks'
import { useMoveTask } from './use-move-task'

export function TaskSteps({ task, steps }: { task: Task; steps: Step[] }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const isLocked = !canEdit || task.retired || holdOnWork(plan) !== null
  const [move, dialog] = useMoveTask(send)
  return (
    <>
      <ol className="-mx-2">
        {steps.map(({ name, text }, index) => (
          <li key={name}>
            <label className="flex cursor-pointer gap-2.5 rounded-md p-2 hover:bg-hover has-disabled:cursor-default has-disabled:bg-transparent">
              <input
                type="checkbox"
                aria-label={name}
                className="mt-0.5 size-4 shrink-0 cursor-[inherit]"
                checked={index < stepsDoneOf(task)}
                disabled={isLocked}
                onChange={({ target }) => move({ type: 'tickStep', taskId: task.id, step: name, done: target.checked })}
              />
              <span className="flex min-w-0 gap-x-2 max-sm:flex-col">
                <span className="w-16 shrink-0 font-medium">{name}</span>
                <span className="min-w-0">
                  <TickedText text={text} />
                </span>
              </span>
            </label>
          </li>
        ))}
      </ol>
      {dialog}
    </>
  )
}
