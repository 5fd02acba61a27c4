import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { commandPlanAction } from '@/app/w/[workspace]/plans/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Field, Textarea } from '@/components/ui/field'
import { Notice } from '@/components/ui/notice'
import { newId } from '@/lib/client/new-id'
import { useAction } from '@/lib/client/use-action'
import { useKeptText } from '@/lib/client/use-kept-text'
import type { Gate, Justification } from '@/lib/engine/gates/gate'

/** Approves or rejects a justification. The decision names the result that was on screen when the form appeared. */
export function DecisionForm({
  planId,
  justification,
  gate,
}: {
  planId: string
  justification: Justification
  gate: Gate
}): ReactNode {
  const { me } = useWorkspace()
  const latestRunId = gate.last?.runId ?? null
  const [runId, setRunId] = useState(latestRunId)
  const [comment, setComment] = useKeptText(`decision:${justification.id}`)
  const decision = useAction(commandPlanAction)

  function decide(approve: boolean): void {
    const { id: justificationId, hash } = justification
    decision
      .mutateAsync({
        planId,
        idempotencyKey: newId(),
        command: { type: 'decideJustification', justificationId, approve, comment, hash, runId },
      })
      .then(
        () => {
          setComment('')
          toast.success(approve ? 'Approved. The gate is overridden.' : 'Rejected. The gate stays closed.')
        },
        // The form shows the refusal.
        () => undefined,
      )
  }

  if (runId !== latestRunId) {
    return (
      <Notice
        tone="warn"
        actions={
          <Button size="sm" onClick={() => setRunId(latestRunId)}>
            I have read the new result
          </Button>
        }
      >
        The check has run again since you opened this.
      </Notice>
    )
  }
  return (
    <div className="space-y-3">
      <Field label="Comment" hint="Needed when you reject." error={decision.error?.message}>
        {(control) => <Textarea {...control} value={comment} onChange={({ target }) => setComment(target.value)} />}
      </Field>
      <div className="flex gap-2">
        <Button variant="primary" disabled={decision.isPending} onClick={() => decide(true)}>
          {justification.author.id === me.id ? 'Approve my own' : 'Approve'}
        </Button>
        <Button variant="danger" disabled={decision.isPending} onClick={() => decide(false)}>
          Reject
        </Button>
      </div>
    </div>
  )
}
