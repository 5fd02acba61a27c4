import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { CommentButton } from '@/components/comments/comment-button'
import { usePlan } from '@/components/plan/plan-context'
import { Avatar } from '@/components/ui/avatar'
import { Segmented } from '@/components/ui/segmented'
import { countOf, listOf } from '@/lib/engine/assessment/wording'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import type { Round, SharedFiles } from '@/lib/engine/tasks/rounds'
import { isFinished, isStarted, stepsDoneOf, type Task } from '@/lib/engine/tasks/task'
import type { TaskFacts } from './task-facts'
import { BackingBadges, CriticalMark, DriftBadge, ReadyBadge, StatusBadge, StepPips } from './task-marks'
import { ROW, ROW_BODY, ROW_MARKS, RowTick, RowTitle } from './task-row'
import { openTask, setAddress, useAddress } from './use-task-address'

const MOST_WARNINGS = 2

function Row({ task, facts, mayStart }: { task: Task; facts: TaskFacts; mayStart: boolean }): ReactNode {
  const { canEdit, send } = usePlan()
  const { graph, byId, backing, drifted } = facts
  const { id, status, assignee } = task
  const parent = byId.get(task.parentId ?? '')
  const waitsFor = (status === 'not-started' ? (graph.waitsFor.get(id) ?? []) : [])
    .flatMap((other) => byId.get(other) ?? [])
    .flatMap((other) => (isFinished(other.status) ? [] : other.label))
  return (
    <li className={ROW}>
      <RowTick
        task={task}
        disabled={!canEdit || (!mayStart && !isStarted(status))}
        onTick={(to) => void send({ type: 'setTaskStatus', taskId: id, status: to })}
      />
      <button type="button" className={ROW_BODY} onClick={() => openTask(task.label)}>
        <RowTitle task={task} />
        <span className={ROW_MARKS}>
          {drifted.has(id) && <DriftBadge />}
          <BackingBadges backing={backing.get(id)} />
          {parent && <span>Part of {parent.label}</span>}
          {waitsFor.length > 0 && <span>After {listOf(waitsFor, 3)}</span>}
          {graph.ready.has(id) && <ReadyBadge />}
          {status === 'in-progress' && <StepPips done={stepsDoneOf(task)} />}
          {status !== 'not-started' && status !== 'completed' && <StatusBadge task={task} />}
          <span className="w-3 max-md:empty:hidden">{graph.critical.has(id) && <CriticalMark />}</span>
          <span className="font-mono empty:hidden md:min-w-9">{task.unitLabel}</span>
          <span className="font-mono">{task.priority}</span>
          <span className="flex w-6 max-md:empty:hidden">{assignee && <Avatar name={assignee.name} />}</span>
        </span>
      </button>
      <span className="flex h-10 min-w-9 items-center justify-center">
        <CommentButton quiet subject={{ kind: 'task', id }} name={task.label} />
      </span>
    </li>
  )
}

function SharedWarning({ shared }: { shared: SharedFiles[] }): ReactNode {
  const lines = shared.map(({ tasks, paths }) => (
    <p key={paths[0]} className="flex gap-1.5 wrap-anywhere text-warn">
      <TriangleAlert aria-hidden className="mt-0.5 size-3 shrink-0" />
      <span>
        {listOf(
          tasks.map(({ label }) => label),
          6,
        )}{' '}
        share {listOf(paths, 3)}
      </span>
    </p>
  ))
  if (shared.length <= MOST_WARNINGS) return lines
  return (
    <details>
      <summary className="text-warn">{countOf(shared.length, 'set')} of these tasks share files</summary>
      {lines}
    </details>
  )
}

function RoundHeading({ round }: { round: Round }): ReactNode {
  const open = round.tasks.filter(({ status }) => !isFinished(status)).length
  return (
    <div className="space-y-0.5 border-b bg-sunken px-3 py-1.5 text-xs">
      <h3 className="font-medium">
        Round {round.number}
        <span className="ml-2 font-normal text-muted">
          {open === 0 && 'Done'}
          {open > 1 && `${countOf(open, 'task')} can run side by side`}
        </span>
      </h3>
      <SharedWarning shared={round.shared} />
    </div>
  )
}

export function TaskChecklist({ facts }: { facts: TaskFacts }): ReactNode {
  const { plan, me } = usePlan()
  const mayStart = lastGateSettled(plan)
  const all = { value: 'all', name: 'All', none: 'This plan has no tasks.', holds: (): boolean => true }
  const filters: { value: string; name: string; none: string; holds: (task: Task) => boolean }[] = [
    all,
    { value: 'ready', name: 'Ready', none: 'No task is ready to start.', holds: ({ id }) => facts.graph.ready.has(id) },
    {
      value: 'mine',
      name: 'Mine',
      none: 'No task here is assigned to you.',
      holds: ({ assignee }) => assignee?.id === me.id,
    },
    { value: 'blocked', name: 'Blocked', none: 'No task is blocked.', holds: ({ status }) => status === 'blocked' },
    {
      value: 'flagged',
      name: 'Flagged',
      none: 'The ticks and the commits agree.',
      holds: ({ id }) => Boolean(facts.backing.get(id)?.flag),
    },
  ]
  const asked = useAddress('show')
  const filter = filters.find(({ value }) => value === asked) ?? all
  const rounds = facts.rounds
    .map((round) => ({ round, shown: round.tasks.filter(filter.holds) }))
    .filter(({ shown }) => shown.length > 0)
  const options = filters.map(({ value, name, holds }) => {
    const count = value === all.value ? 0 : facts.tasks.filter(holds).length
    return { value, label: count > 0 ? `${name} ${count}` : name }
  })
  return (
    <section aria-label="Checklist" className="space-y-2">
      <div className="overflow-x-auto whitespace-nowrap">
        <Segmented
          label="Show"
          value={filter.value}
          options={options}
          onChange={(show) => setAddress({ show: show === all.value ? null : show })}
        />
      </div>
      <div className="divide-y overflow-hidden rounded-lg border">
        {rounds.length === 0 && <p className="px-3 py-6 text-center text-muted">{filter.none}</p>}
        {rounds.map(({ round, shown }) => (
          <div key={round.number}>
            <RoundHeading round={round} />
            <ul aria-label={`Round ${round.number}`} className="divide-y">
              {shown.map((task) => (
                <Row key={task.id} task={task} facts={facts} mayStart={mayStart} />
              ))}
            </ul>
          </div>
        ))}
      </div>
    </section>
  )
}
