import type { ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { settleEditAction } from '@/app/w/[workspace]/plans/actions'
import { usePlan } from '@/components/plan/plan-context'
import { useMoveTask } from '@/components/tasks/use-move-task'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { TextDiff } from '@/components/ui/text-diff'
import { useAction } from '@/lib/client/use-action'
import { statusConflicts } from '@/lib/engine/publishing/held-statuses'
import { STATUS_NAMES } from '@/lib/engine/tasks/task'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import { countOf } from '@/lib/text/wording'
import { nameOf } from '@/lib/text/paths'
import { usePublishing } from './use-publishing'

interface CardProps {
  title: string
  isConflict: boolean
  place: string
  /** The words of the two buttons. Without the first, it can only be refused. */
  choices: [accept: string | null, refuse: string]
  busy?: boolean
  onSettle: (accept: boolean) => void
  children: ReactNode
}

function Card({ title, isConflict, place, choices: [accept, refuse], busy, onSettle, children }: CardProps): ReactNode {
  const { plan, canEdit } = usePlan()
  const disabled = busy === true || plan.publishing.job !== null
  return (
    <article aria-label={title} className="space-y-2 rounded-lg border p-3">
      <div>
        <div className="flex items-start justify-between gap-2">
          <h4 className="font-medium wrap-anywhere">{title}</h4>
          <Badge tone={isConflict ? 'warn' : 'accent'}>{isConflict ? 'Conflict' : 'Proposal'}</Badge>
        </div>
        <p className="text-xs wrap-anywhere text-muted">{place}</p>
      </div>
      {children}
      {canEdit && (
        <div className="flex flex-wrap gap-2">
          {accept !== null && (
            <Button size="sm" disabled={disabled} onClick={() => onSettle(true)}>
              {accept}
            </Button>
          )}
          <Button size="sm" disabled={disabled} onClick={() => onSettle(false)}>
            {refuse}
          </Button>
        </div>
      )}
    </article>
  )
}

function EditCard({ edit }: { edit: ReadOutput<'publishing'>['edits'][number] }): ReactNode {
  const { plan } = usePlan()
  const settling = useAction(settleEditAction)
  const { id, path, title, source, isConflict, ours, theirs, changesPlan, problem } = edit
  const accept = isConflict ? 'Use the repository’s' : changesPlan ? 'Accept' : 'Keep it in the file'
  const name = nameOf(path)
  return (
    <Card
      title={title}
      isConflict={isConflict}
      place={source ? `${name} · ${source.branch} at ${source.commit.slice(0, 7)}` : name}
      choices={[problem === null ? accept : null, isConflict ? 'Keep the board’s' : 'Refuse']}
      busy={settling.isPending}
      onSettle={(isAccepted) => settling.mutate({ planId: plan.id, editId: id, accept: isAccepted })}
    >
      {isConflict && <p>Both sides changed this. Lines with − are the board’s, and those with + the repository’s.</p>}
      <TextDiff before={ours} after={theirs} />
      {problem !== null && <p className="whitespace-pre-line text-bad">It cannot be accepted. {problem}</p>}
      {problem === null && !changesPlan && (
        <p className="text-muted">The board has no field for this edit, so only the file can hold it.</p>
      )}
      {settling.error && (
        <p role="alert" className="text-bad">
          {settling.error.message}
        </p>
      )}
    </Card>
  )
}

function StatusCard({ held }: { held: ReturnType<typeof statusConflicts>[number] }): ReactNode {
  const { plan, send } = usePlan()
  const { task, taskId, status, branch, commit } = held
  const [ours, theirs] = [STATUS_NAMES[task.status].toLowerCase(), STATUS_NAMES[status].toLowerCase()]
  const hold = holdOnWork(plan)
  const [move, dialog] = useMoveTask(send)
  return (
    <Card
      title={`${task.label} ${task.title}`}
      isConflict
      place={`${branch} at ${commit.slice(0, 7)}`}
      choices={[hold ? null : `Mark as ${theirs}`, `Keep as ${ours}`]}
      onSettle={(accept) => move({ type: 'settleStatus', taskId, status, accept })}
    >
      <p>
        It is {ours} on the board, and {theirs} in the repository. {hold}
      </p>
      {dialog}
    </Card>
  )
}

/** What the repository has changed that needs a person's word. */
export function IncomingEdits(): ReactNode {
  const { plan } = usePlan()
  const { query, conflicts, proposals } = usePublishing()
  const { edits = [], editCount = 0 } = query.data ?? {}
  if (conflicts + proposals === 0) return null
  return (
    <section aria-label="From the repository" className="space-y-2">
      <h3 className="font-medium">From the repository</h3>
      {plan.status !== 'open' && <p className="text-muted">Reopen the plan to decide on these.</p>}
      {statusConflicts(plan).map((held) => (
        <StatusCard key={held.taskId} held={held} />
      ))}
      {edits.map((edit) => (
        <EditCard key={edit.id} edit={edit} />
      ))}
      {editCount > edits.length && (
        <p className="text-muted">{countOf(editCount - edits.length, 'more edit')} will follow as you decide.</p>
      )}
    </section>
  )
}
