'use client'

import { useMemo, type ReactNode } from 'react'
import { PullRequestList } from '@/components/hosts/pull-request-list'
import { usePlan } from '@/components/plan/plan-context'
import { previewSlicing } from '@/lib/engine/tasks/preview-slicing'
import { SlicingProblems } from './slicing-notices'
import { SlicingQuestion } from './slicing-question'
import { TaskBoard } from './task-board'

const NO_PROGRESS = {
  status: 'not-started',
  statusReason: null,
  stepsDone: undefined,
  assignee: undefined,
  assignment: undefined,
}

/** The body of the plan page in phase Complete. */
export function TasksView(): ReactNode {
  const { design, delivery, tasks, taskDrafts, sharedTests, slicing: answer } = usePlan().plan
  // A tick copies the whole plan and changes nothing that slicing decides, so it must not slice a large plan again.
  const sliced = JSON.stringify({
    design,
    delivery,
    taskDrafts,
    sharedTests,
    tasks: tasks.map((task) => ({ ...task, ...NO_PROGRESS })),
  })
  const slicing = useMemo(() => previewSlicing(JSON.parse(sliced) as Parameters<typeof previewSlicing>[0]), [sliced])
  return (
    <div className="space-y-4">
      <PullRequestList />
      <SlicingProblems slicing={slicing} />
      {answer === 'created' ? (
        <TaskBoard slicing={slicing} />
      ) : (
        slicing.problems.length === 0 && <SlicingQuestion slicing={slicing} />
      )}
    </div>
  )
}
