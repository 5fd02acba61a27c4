'use client'

import { useMemo, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { previewSlicing } from '@/lib/engine/tasks/preview-slicing'
import { SlicingProblems } from './slicing-notices'
import { SlicingQuestion } from './slicing-question'
import { TaskBoard } from './task-board'

/** The body of the plan page in phase Complete. */
export function TasksView(): ReactNode {
  const { design, delivery, tasks, taskDrafts, slicing: answer } = usePlan().plan
  const slicing = useMemo(
    () => previewSlicing({ design, delivery, tasks, taskDrafts }),
    [design, delivery, tasks, taskDrafts],
  )
  return (
    <div className="space-y-4">
      <SlicingProblems slicing={slicing} />
      {answer === 'created' ? (
        <TaskBoard slicing={slicing} />
      ) : (
        slicing.problems.length === 0 && <SlicingQuestion slicing={slicing} />
      )}
    </div>
  )
}
