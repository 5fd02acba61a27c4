import { Crosshair, Split as SplitIcon } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { CommentButton } from '@/components/comments/comment-button'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { Select } from '@/components/ui/field'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import { Time } from '@/components/ui/time'
import { allFiles } from '@/lib/engine/tasks/criterion-files'
import { LEASE_MINUTES, leaseOf } from '@/lib/engine/tasks/leases'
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
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import { taskMarkdown } from '@/lib/formats/task-markdown'
import { SplitDialog } from './split-dialog'
import { useMoveTask } from './use-move-task'
import { useTaskAddress } from './task-address'

/** A priority comes from its unit's kind of work or from a person, so it says nothing of what waits for the task. */
export const PRIORITY_NAMES: Record<Priority, string> = {
  P0: 'High priority',
  P1: 'Medium priority',
  P2: 'Low priority',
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

function MoveNotes({ task, hold }: { task: Task; hold: string | false | null }): ReactNode {
  const { plan } = usePlan()
  const { outOfOrder } = task
  const lease = plan.status === 'open' && leaseOf(plan, task)
  return (
    <div className="basis-full space-y-0.5 text-xs text-muted empty:hidden">
      {hold && <p>{hold}</p>}
      {lease && !hold && <p>An agent has taken it. It is freed if that agent is silent for {LEASE_MINUTES} minutes.</p>}
      {outOfOrder && (
        <p>
          {outOfOrder.by.name} chose to do it out of order, <Time at={outOfOrder.at} />.
        </p>
      )}
    </div>
  )
}

export function TaskControls({ task }: { task: Task }): ReactNode {
  const { setAddress } = useTaskAddress()
  const { plan, canEdit, send } = usePlan()
  const [asking, setAsking] = useState<TaskStatus | null>(null)
  const [split, setSplit] = useState<Split | null>(null)
  const { id: taskId, unitId, criterionId, criterion } = task
  const isLocked = !canEdit || task.retired
  const hold = plan.status === 'open' && holdOnWork(plan)
  const [move, dialog] = useMoveTask(send)

  function chooseStatus(value: string): void {
    const status = TASK_STATUSES.find((each) => each === value)
    if (status && needsReason(status)) setAsking(status)
    else if (status) move({ type: 'setTaskStatus', taskId, status })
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
          disabled={isLocked || Boolean(hold)}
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
      <MoveNotes task={task} hold={hold} />
      {dialog}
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
