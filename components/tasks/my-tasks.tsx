'use client'

import { keepPreviousData } from '@tanstack/react-query'
import { ListChecks } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { commandPlanAction } from '@/app/w/[workspace]/plans/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button, ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Link } from '@/components/ui/link'
import { Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-header'
import { newId } from '@/lib/client/new-id'
import { paths } from '@/lib/client/paths'
import { useAction } from '@/lib/client/use-action'
import { useLoaded, useRead } from '@/lib/client/use-read'
import type { Refused } from '@/lib/engine/refusal'
import { roleAllows } from '@/lib/engine/roles'
import type { AssignedTask } from '@/lib/engine/tasks/assigned-tasks'
import { isFinished, STATUS_NAMES, type TaskStatus } from '@/lib/engine/tasks/task'
import { formatCount, listOf } from '@/lib/text/wording'
import { PRIORITY_NAMES } from './task-controls'
import { CriticalMark, StepPips } from './task-marks'
import { ROW, ROW_BODY, ROW_MARKS, RowTick, RowTitle } from './task-row'
import { useMoveTask } from './use-move-task'

interface Item {
  plan: ReadOutput<'myTasks'>['lists'][number]['plan']
  task: AssignedTask
}

const GROUPS = ['In progress', 'Ready', 'For review', 'Blocked', 'Waiting', 'Done']
const MORE_PLANS = 100
const FIRST_ROWS = 50

function groupOf({ status, isReady }: AssignedTask): string {
  if (status === 'not-started') return isReady ? 'Ready' : 'Waiting'
  return isFinished(status) ? 'Done' : STATUS_NAMES[status]
}

function waitText({ waitsFor, waitCount, isHeld }: AssignedTask): string {
  if (isHeld) return 'The plan is on hold'
  return `After ${listOf(waitCount > waitsFor.length ? [...waitsFor, `${waitCount - waitsFor.length} more`] : waitsFor)}`
}

function Row({ plan, task }: Item): ReactNode {
  const { slug, role } = useWorkspace()
  const command = useAction(commandPlanAction)
  const [ticked, setTicked] = useState<TaskStatus | null>(null)

  const [move, dialog] = useMoveTask(async (sent) => {
    setTicked(sent.type === 'setTaskStatus' ? sent.status : null)
    const refusal = await command.mutateAsync({ planId: plan.id, idempotencyKey: newId(), command: sent }).then(
      () => null,
      (error: unknown) => (error as Refused).refusal,
    )
    setTicked(null)
    return refusal
  })
  const tick = (status: TaskStatus): void => move({ type: 'setTaskStatus', taskId: task.id, status })

  const shown = { ...task, status: ticked ?? task.status }
  return (
    <li className={ROW}>
      <RowTick task={shown} disabled={task.isHeld || !roleAllows(role, 'member')} onTick={tick} />
      <Link href={paths.task(slug, plan.key, task.label)} data-arrows="task" className={ROW_BODY}>
        <RowTitle task={shown} />
        <span className={ROW_MARKS}>
          {(groupOf(task) === 'Waiting' || (task.isHeld && !isFinished(task.status))) && <span>{waitText(task)}</span>}
          {task.status === 'in-progress' && <StepPips done={task.stepsDone} />}
          <span className="w-3 max-md:empty:hidden">{task.isCritical && <CriticalMark />}</span>
          <span className="md:min-w-24">{PRIORITY_NAMES[task.priority]}</span>
          <span className="max-w-52 truncate md:w-52" title={`${plan.key} ${plan.title}`}>
            {plan.title}
          </span>
        </span>
      </Link>
      {dialog}
    </li>
  )
}

function Group({ name, items }: { name: string; items: Item[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false)
  if (items.length === 0) return null
  return (
    <section aria-label={name} className="overflow-hidden rounded-lg border">
      <h2 className="border-b bg-sunken px-3 py-1.5 text-xs font-medium">
        {name} <span className="ml-1 font-normal text-muted tabular-nums">{formatCount(items.length)}</span>
      </h2>
      <ul className="divide-y">
        {(showsAll ? items : items.slice(0, FIRST_ROWS)).map((item) => (
          <Row key={`${item.plan.id} ${item.task.id}`} {...item} />
        ))}
      </ul>
      {!showsAll && items.length > FIRST_ROWS && (
        <Button size="sm" variant="ghost" className="w-full rounded-none border-t" onClick={() => setShowsAll(true)}>
          Show all {formatCount(items.length)}
        </Button>
      )}
    </section>
  )
}

export function MyTasks(): ReactNode {
  const { slug: workspace } = useWorkspace()
  const first = useLoaded('myTasks', { workspace })
  const [plans, setPlans] = useState<number>()
  const more = useRead('myTasks', { workspace, plans }, { placeholderData: keepPreviousData })
  const { lists, hasMore } = more.data ?? first
  const items = lists
    .flatMap(({ plan, tasks }) => tasks.map((task): Item => ({ plan, task })))
    .sort((a, b) => a.task.priority.localeCompare(b.task.priority) || a.plan.key.localeCompare(b.plan.key))
  return (
    <>
      <PageHeader title="My tasks" />
      <div className="mx-auto w-full max-w-5xl space-y-4 p-4">
        {more.error && <Notice tone="bad">{more.error.message}</Notice>}
        {items.length === 0 && (
          <EmptyState
            icon={ListChecks}
            title="No task is assigned to you"
            action={<ButtonLink href={paths.board(workspace)}>Go to the board</ButtonLink>}
          >
            The tasks that you take or are given, in any open plan, gather here.
          </EmptyState>
        )}
        {GROUPS.map((name) => (
          <Group key={name} name={name} items={items.filter(({ task }) => groupOf(task) === name)} />
        ))}
        {hasMore && (
          <Button busy={more.isPlaceholderData} onClick={() => setPlans(lists.length + MORE_PLANS)}>
            Show tasks of older plans
          </Button>
        )}
      </div>
    </>
  )
}
