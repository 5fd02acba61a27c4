import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Field, Textarea } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { useKeptFields } from '@/lib/client/use-kept-text'
import { useSubmit } from '@/lib/client/use-submit'
import type { Split } from '@/lib/engine/tasks/split-criterion'

/** Lets a person reword the parts of a criterion before it is split. */
export function SplitDialog({ split, onClose }: { split: Split; onClose: () => void }): ReactNode {
  const { plan, send } = usePlan()
  const { unitId, criterionId } = split
  const { values, change, forget } = useKeptFields(
    `split:${plan.id}:${criterionId}`,
    Object.fromEntries(split.parts.entries()),
  )
  const parts = Object.values(values)
  function finish(): void {
    forget()
    onClose()
  }
  const { submit, busy, error } = useSubmit(
    () => send({ type: 'splitCriterion', unitId, criterionId, parts }, { quiet: true }),
    finish,
  )

  return (
    <FormDialog
      title="Split the criterion"
      description="Each part becomes a task with its own test, and takes the files that it names. No check has to run again."
      onClose={onClose}
      submitLabel="Split"
      busy={busy}
      error={error}
      onCancel={finish}
      onSubmit={submit}
    >
      {parts.map((part, index) => (
        <Field key={index} label={`Part ${index + 1}`}>
          {(control) => (
            <Textarea {...control} value={part} onChange={(event) => change({ [index]: event.target.value })} />
          )}
        </Field>
      ))}
    </FormDialog>
  )
}
