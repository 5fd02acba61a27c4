import { Crosshair, Split as SplitIcon } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { CommentButton } from '@/components/comments/comment-button'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { Select } from '@/components/ui/field'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import { allFiles } from '@/lib/engine/tasks/criterion-files'
import { proposeParts, type Split } from '@/lib/engine/tasks/split-criterion'
import {
  isFinished,
  needsReason,
  PRIORITIES,
  STATUS_NAMES,
  TASK_STATUSES,
  type Priority,
  type Task,
  type TaskStatus,
} from '@/lib/engine/tasks/task'
import { taskMarkdown } from '@/lib/formats/task-markdown'
import { SplitDialog } from './split-dialog'
import { setAddress } from './use-task-address'

export const PRIORITY_NAMES: Record<Priority, string> = {
  P0: 'P0 · others wait on it',
  P1: 'P1 · critical path',
  P2: 'P2 · can wait',
}

function AssigneeSelect({ task, disabled }: { task: Task; disabled: boolean }): ReactNode {
  const { rules, me, send } = usePlan()
  const { id: taskId, assignee } = task
  const people = rules.approvers.toSorted(
    (a, b) => Number(b.id === me.id) - Number(a.id === me.id) || a.name.localeCompare(b.name),
  )
  return (
    <Select
      aria-label="Assignee"
      value={assignee?.id ?? ''}
      disabled={disabled}
      onChange={({ target }) => void send({ type: 'assignTask', taskId, assigneeId: target.value || null })}
    >
      <option value="">Unassigned</option>
      {people.map(({ id, name }) => (
        <option key={id} value={id}>
          {/* A task that was claimed with a token is its owner's, under the token's name. */}
          {id === assignee?.id && assignee.name !== name ? assignee.name : id === me.id ? `${name} (me)` : name}
        </option>
      ))}
      {assignee && !people.some(({ id }) => id === assignee.id) && (
        <option value={assignee.id} disabled>
          {assignee.name} (no longer a member)
        </option>
      )}
    </Select>
  )
}

export function TaskControls({ task }: { task: Task }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const [asking, setAsking] = useState<TaskStatus | null>(null)
  const [split, setSplit] = useState<Split | null>(null)
  const { id: taskId, unitId, criterionId, criterion } = task
  const isLocked = !canEdit || task.retired

  function chooseStatus(value: string): void {
    const status = TASK_STATUSES.find((each) => each === value)
    if (status && needsReason(status)) setAsking(status)
    else if (status) void send({ type: 'setTaskStatus', taskId, status })
  }

  function choosePriority(value: string): void {
    const priority = PRIORITIES.find((each) => each === value)
    if (priority) void send({ type: 'setTaskPriority', taskId, priority })
  }

  return (
    <div className="flex flex-wrap items-center gap-2">
      <CopyButton variant="primary" text={taskMarkdown(plan, task)}>
        Copy for my agent
      </CopyButton>
      {!task.retired && (
        <Button
          variant="ghost"
          icon={Crosshair}
          className="max-sm:hidden"
          onClick={() => setAddress({ focus: task.label, task: null })}
        >
          Show on the graph
        </Button>
      )}
      {!isLocked && !task.imported && !isFinished(task.status) && unitId && criterionId && criterion && (
        <Button
          variant="ghost"
          icon={SplitIcon}
          title="For a task that is over a day of work"
          onClick={() => setSplit({ unitId, criterionId, parts: proposeParts(criterion, allFiles(task.files)) })}
        >
          Split
        </Button>
      )}
      <CommentButton subject={{ kind: 'task', id: taskId }} name={task.label} />
      {/* After the buttons: the drawer focuses its first control, and a stray key would change a select. */}
      <div className="flex basis-full flex-wrap gap-2">
        <Select
          aria-label="Status"
          value={task.status}
          disabled={isLocked}
          onChange={(event) => chooseStatus(event.target.value)}
        >
          {TASK_STATUSES.map((status) => (
            <option key={status} value={status}>
              {STATUS_NAMES[status]}
            </option>
          ))}
        </Select>
        <AssigneeSelect task={task} disabled={isLocked} />
        <Select
          aria-label="Priority"
          value={task.priority}
          disabled={isLocked}
          onChange={(event) => choosePriority(event.target.value)}
        >
          {PRIORITIES.map((priority) => (
            <option key={priority} value={priority}>
              {PRIORITY_NAMES[priority]}
            </option>
          ))}
        </Select>
      </div>
      {asking && (
        <ReasonDialog
          title={`Why is ${task.label} ${asking}?`}
          submitLabel={`Mark as ${asking}`}
          onSubmit={(reason) => send({ type: 'setTaskStatus', taskId, status: asking, reason }, { quiet: true })}
          onClose={() => setAsking(null)}
        />
      )}
      {split && <SplitDialog split={split} onClose={() => setSplit(null)} />}
    </div>
  )
}
