import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Field, Textarea } from '@/components/ui/field'
import { Notice } from '@/components/ui/notice'
import { useIsSending, useKeptText } from '@/lib/client/use-kept-text'
import type { Justification } from '@/lib/engine/gates/gate'

/** Approves or rejects a justification. The decision names the result that was on screen when the form appeared. */
export function DecisionForm({ justification }: { justification: Justification }): ReactNode {
  const { plan, me, send } = usePlan()
  const latestRunId = plan.gates[justification.gate].last?.runId ?? null
  const [runId, setRunId] = useState(latestRunId)
  const keptAs = `comment:${plan.id}:${justification.id}`
  const [comment, setComment] = useKeptText(keptAs)
  const isSending = useIsSending(keptAs)
  const [error, setError] = useState<string | null>(null)

  async function decide(approve: boolean): Promise<void> {
    const { id: justificationId, hash } = justification
    const command = { type: 'decideJustification', justificationId, approve, comment, hash, runId } as const
    const refusal = await send(command, { keptAs, quiet: true })
    setError(refusal?.message ?? null)
    if (!refusal)
      toast.success(approve ? 'Approved. The check is overridden.' : 'Rejected. The check still holds the plan.')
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
      <Field label="Comment" hint="Needed when you reject." error={error}>
        {(control) => <Textarea {...control} value={comment} onChange={({ target }) => setComment(target.value)} />}
      </Field>
      <div className="flex gap-2">
        <Button variant="primary" disabled={isSending} onClick={() => void decide(true)}>
          {justification.author.id === me.id ? 'Approve my own' : 'Approve'}
        </Button>
        <Button variant="danger" disabled={isSending} onClick={() => void decide(false)}>
          Reject
        </Button>
      </div>
    </div>
  )
}
