import { TriangleAlert } from 'lucide-react'
import { useQueryState } from 'nuqs'
import { useCallback, useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Segmented } from '@/components/ui/segmented'
import { countOf, listOf } from '@/lib/text/wording'
import { roundName, type Round, type SharedFiles } from '@/lib/engine/tasks/rounds'
import { isFinished, type Task, type TaskStatus } from '@/lib/engine/tasks/task'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import { ChecklistRow, rowOf } from './checklist-row'
import { MOST_UNFOLDED_TASKS, type TaskFacts } from './task-facts'
import { useMoveTask } from './use-move-task'
import { useTaskAddress } from './task-address'

const MOST_WARNINGS = 2
/** Past this, rounds in which nothing can start yet open folded too. */
const MOST_LISTED_TASKS = 150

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

interface RoundProps {
  round: Round
  mayFold: boolean
  /** There is something to do in it now. */
  isCurrent: boolean
  rows: () => ReactNode
}

function RoundPart({ round, mayFold, isCurrent, rows }: RoundProps): ReactNode {
  const open = round.tasks.filter(({ status }) => !isFinished(status)).length
  // A round that is finished before someone's eyes stays, so that their last tick can be taken back.
  const [isWanted, setWanted] = useState(isCurrent)
  if (isCurrent && !isWanted) setWanted(true)
  const isShown = isWanted || !mayFold
  return (
    <div className="divide-y">
      <div className="space-y-0.5 bg-sunken px-3 py-1.5 text-xs">
        <div className="flex items-center gap-2">
          <h3 className="font-medium">{roundName(round.number)}</h3>
          <p className="text-muted">
            {open === 0 && 'Done'}
            {open > 1 && `${countOf(open, 'task')} can run side by side`}
          </p>
          {!isShown && (
            <Button size="sm" variant="ghost" className="-my-1 ml-auto" onClick={() => setWanted(true)}>
              Show {countOf(round.tasks.length, 'task')}
            </Button>
          )}
        </div>
        {isShown && <SharedWarning shared={round.shared} />}
      </div>
      {isShown && (
        <ul aria-label={roundName(round.number)} className="divide-y">
          {rows()}
        </ul>
      )}
    </div>
  )
}

export function TaskChecklist({ facts }: { facts: TaskFacts }): ReactNode {
  const { setAddress } = useTaskAddress()
  const { plan, me, canEdit, send } = usePlan()
  const [move, dialog] = useMoveTask(send)
  const onTick = useCallback(
    (taskId: string, status: TaskStatus) => move({ type: 'setTaskStatus', taskId, status }),
    [move],
  )
  const mayTick = canEdit && holdOnWork(plan) === null
  const listsAhead = facts.tasks.length <= MOST_LISTED_TASKS
  const isAtHand = ({ id, status }: Task): boolean =>
    !isFinished(status) && (listsAhead || status !== 'not-started' || facts.graph.ready.has(id))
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
      name: 'Needs a look',
      none: 'Every ticked task has a commit, and every task with a commit is ticked.',
      holds: ({ id }) => Boolean(facts.backing.get(id)?.flag),
    },
  ]
  const [asked] = useQueryState('show')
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
          <RoundPart
            key={round.number}
            round={round}
            mayFold={filter === all && facts.tasks.length > MOST_UNFOLDED_TASKS}
            isCurrent={round.tasks.some(isAtHand)}
            rows={() =>
              shown.map((task) => <ChecklistRow key={task.id} row={rowOf(task, facts, mayTick)} onTick={onTick} />)
            }
          />
        ))}
      </div>
      {dialog}
    </section>
  )
}
