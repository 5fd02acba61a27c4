import { clsx } from 'clsx'
import { Check, X } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import { Time } from '@/components/ui/time'
import { MATTERS } from '@/lib/engine/engineering/areas'
import { alternativesTo, decisionLabel, type ProposedDecision } from '@/lib/engine/engineering/engineering'
import { EditDecision } from './edit-decision'
import { ConfidenceRow, OtherWays, OverEngineering, ReasonRows, Row, Rows } from './grounds'

function Status({ verdict }: Pick<ProposedDecision, 'verdict'>): ReactNode {
  if (!verdict) return <Badge>To decide</Badge>
  return (
    <Badge tone={verdict.approved ? 'good' : 'bad'} icon={verdict.approved ? Check : X}>
      {verdict.approved ? 'Approved' : 'Rejected'}
    </Badge>
  )
}

function Fold({ summary, children }: { summary: string; children: ReactNode }): ReactNode {
  return (
    <details>
      <summary className="w-fit cursor-pointer py-1 text-xs text-muted hover:text-ink">{summary}</summary>
      <div className="space-y-3 pt-2">{children}</div>
    </details>
  )
}

/** One decision, to approve, edit or reject. Once it is decided, its grounds fold away. */
export function DecisionCard({ decision }: { decision: ProposedDecision }): ReactNode {
  const { canEdit, send, unsaved } = usePlan()
  const card = useRef<HTMLElement>(null)
  const [dialog, setDialog] = useState<{ kind: 'edit' | 'reject'; version: number } | null>(null)
  const { number, version, verdict, editedBy } = decision
  const alternatives = alternativesTo(decision)
  const { name, question } = MATTERS[decision.matter]
  const label = decisionLabel(decision)
  const busy = unsaved.commands.some((command) => 'number' in command && command.number === number)

  function act(type: 'approveDecision' | 'reopenDecision'): void {
    // The button is about to go, and the focus would fall to the top of the page.
    card.current?.focus({ preventScroll: true })
    void send({ type, number, version })
  }

  const grounds = (
    <Rows>
      <Row label="Context">{decision.context}</Row>
      <ReasonRows of={decision} />
      {!editedBy && <ConfidenceRow of={decision} />}
    </Rows>
  )
  return (
    <article ref={card} tabIndex={-1} aria-label={`${label} ${name}`} className="space-y-3 p-4 outline-none">
      <div className="space-y-1">
        <div className="flex items-start gap-2 text-xs text-muted">
          <p className="mr-auto pt-0.5">
            <span className="font-mono">{label}</span> · {name} · {question}
          </p>
          <Status verdict={verdict} />
        </div>
        <h3 className={clsx('font-medium wrap-anywhere', verdict?.approved === false && 'text-muted line-through')}>
          {decision.choice}
        </h3>
      </div>
      {verdict?.reason && (
        <Rows>
          <Row label="Rejected because">{verdict.reason}</Row>
        </Rows>
      )}
      {!verdict && grounds}
      {!verdict && <OverEngineering of={decision} />}
      <Fold summary={verdict ? 'Grounds and alternatives' : `${alternatives.length} alternatives`}>
        {verdict && grounds}
        <OtherWays ways={alternatives} />
      </Fold>
      <div className="flex flex-wrap items-center gap-2 empty:hidden">
        {canEdit && !verdict && (
          <>
            <Button icon={Check} busy={busy} onClick={() => act('approveDecision')}>
              Approve
            </Button>
            <Button variant="ghost" onClick={() => setDialog({ kind: 'edit', version })}>
              Edit
            </Button>
            <Button variant="ghost" onClick={() => setDialog({ kind: 'reject', version })}>
              Reject
            </Button>
          </>
        )}
        {verdict && (
          <p className="text-xs text-muted">
            {verdict.approved ? 'Approved' : 'Rejected'} by {verdict.by.name} <Time at={verdict.at} />
          </p>
        )}
        {editedBy && <p className="text-xs text-muted">Edited by {editedBy.name}</p>}
        {canEdit && verdict && (
          <Button size="sm" variant="ghost" className="ml-auto" busy={busy} onClick={() => act('reopenDecision')}>
            Reopen
          </Button>
        )}
      </div>
      {dialog?.kind === 'edit' && <EditDecision decision={decision} onClose={() => setDialog(null)} />}
      {dialog?.kind === 'reject' && (
        <ReasonDialog
          title={`Reject ${label}`}
          description="It is kept with your reason. Recommend again to be offered the next best choice."
          submitLabel="Reject"
          onSubmit={(reason) =>
            send({ type: 'rejectDecision', number, version: dialog.version, reason }, { quiet: true })
          }
          onClose={() => setDialog(null)}
        />
      )}
    </article>
  )
}
