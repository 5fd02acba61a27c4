import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Field, submitOnModifiedEnter, Textarea } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { Notice } from '@/components/ui/notice'
import { useKeptFields } from '@/lib/client/use-kept-text'
import { useSubmit } from '@/lib/client/use-submit'
import { alternativesTo, decisionLabel, type ProposedDecision } from '@/lib/engine/engineering/engineering'

const FIELDS = [
  { name: 'choice', label: 'Choice' },
  { name: 'reason', label: 'Why' },
  { name: 'consequences', label: 'Consequences' },
] as const

export function EditDecision({ decision, onClose }: { decision: ProposedDecision; onClose: () => void }): ReactNode {
  const { plan, send } = usePlan()
  const { number, choice, reason, consequences } = decision
  const alternatives = alternativesTo(decision)
  const {
    values: texts,
    change,
    forget,
  } = useKeptFields(`decision:${plan.id}:${number}`, { choice, reason, consequences })
  function finish(): void {
    forget()
    onClose()
  }
  const [version, setVersion] = useState(decision.version)
  const { submit, busy, error } = useSubmit(
    () => send({ type: 'editDecision', number, version, ...texts }, { quiet: true }),
    finish,
  )
  const isOvertaken = !busy && version !== decision.version

  return (
    <FormDialog
      title={`Edit ${decisionLabel(decision)}`}
      description="It still has to be approved afterwards."
      onClose={onClose}
      submitLabel="Save"
      busy={busy}
      disabled={isOvertaken}
      error={isOvertaken ? null : error}
      onCancel={finish}
      onSubmit={submit}
    >
      {FIELDS.map(({ name, label }) => (
        <Field key={name} label={label}>
          {(control) => (
            <Textarea
              {...control}
              value={texts[name]}
              onKeyDown={submitOnModifiedEnter}
              onChange={({ target }) => change({ [name]: target.value })}
            />
          )}
        </Field>
      ))}
      {decision.matter !== 'success-criteria' && (
        <div className="flex flex-wrap items-center gap-2">
          <span className="text-xs text-muted">Start from an alternative:</span>
          {alternatives.map(({ name, choice: other, gain, cost }) => (
            <Button key={name} size="sm" onClick={() => change({ choice: other, reason: gain, consequences: cost })}>
              {name}
            </Button>
          ))}
        </div>
      )}
      {isOvertaken && (
        <Notice
          tone="warn"
          title="It has changed since you began"
          actions={
            <Button size="sm" onClick={() => setVersion(decision.version)}>
              Keep my words
            </Button>
          }
        >
          It now reads: {choice}
        </Notice>
      )}
    </FormDialog>
  )
}
