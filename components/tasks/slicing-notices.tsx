import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { useRevisit } from '@/components/plan/use-revisit'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import type { Slicing } from '@/lib/engine/tasks/preview-slicing'
import type { Split } from '@/lib/engine/tasks/split-criterion'
import { SplitDialog } from './split-dialog'
import { TaskLabel, TickedText } from './task-marks'
import { UnitCycles } from './unit-cycles'

export function SlicingProblems({ slicing }: { slicing: Slicing }): ReactNode {
  const { canEdit } = usePlan()
  const { revisit } = useRevisit()
  const others = slicing.problems.filter(({ code }) => code !== 'cycle')
  return (
    <>
      <UnitCycles units={slicing.units} />
      {others.length > 0 && (
        <Notice
          tone="bad"
          title="Tasks cannot be made from this plan"
          actions={
            canEdit && (
              <Button size="sm" onClick={() => revisit('deliver')}>
                Go back to Plan
              </Button>
            )
          }
        >
          {others.map(({ message }, index) => (
            <p key={index}>{message}</p>
          ))}
        </Notice>
      )}
    </>
  )
}

export function ProposedSplits({ slicing }: { slicing: Slicing }): ReactNode {
  const { canEdit } = usePlan()
  const [editing, setEditing] = useState<Split | null>(null)
  return (
    <>
      {slicing.splits.map((split) => (
        <Notice
          key={`${split.unitId} ${split.criterionId}`}
          title={`A criterion will be split in ${split.parts.length}`}
          actions={
            canEdit && (
              <Button size="sm" onClick={() => setEditing(split)}>
                Reword the parts
              </Button>
            )
          }
        >
          <p className="text-muted">
            <TickedText text={split.message} />
          </p>
          <ol className="list-decimal space-y-1 pl-5 marker:text-muted">
            {split.parts.map((part, index) => (
              <li key={index}>
                <TickedText text={part} />
              </li>
            ))}
          </ol>
        </Notice>
      ))}
      {editing && <SplitDialog split={editing} onClose={() => setEditing(null)} />}
    </>
  )
}

/** The tasks that new criteria would get, shown before anyone adds them. */
export function ResliceNotice({ slicing: { added } }: { slicing: Slicing }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  if (added.length === 0) return null
  return (
    <Notice
      tone="warn"
      title={`${added.length === 1 ? 'A criterion has' : `${added.length} criteria have`} no task yet`}
      actions={
        canEdit && (
          <Button size="sm" disabled={!lastGateSettled(plan)} onClick={() => void send({ type: 'createTasks' })}>
            Update tasks
          </Button>
        )
      }
    >
      <p>The other tasks keep their ids, statuses, assignees and comments.</p>
      <ul aria-label="Tasks to add" tabIndex={0} className="max-h-60 space-y-0.5 overflow-y-auto">
        {added.map((task) => (
          <li key={task.id} className="flex items-baseline gap-2">
            <TaskLabel task={task} />
            <span className="min-w-0">{task.title}</span>
          </li>
        ))}
      </ul>
    </Notice>
  )
}
