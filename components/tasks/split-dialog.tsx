import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Field, Textarea } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { useSubmit } from '@/lib/client/use-submit'
import type { Split } from '@/lib/engine/tasks/split-criterion'

/** Lets a person reword the parts of a criterion before it is split. */
export function SplitDialog({ split, onClose }: { split: Split; onClose: () => void }): ReactNode {
  const { send } = usePlan()
  const [parts, setParts] = useState(split.parts)
  const { unitId, criterionId } = split
  const { submit, busy, error } = useSubmit(
    () => send({ type: 'splitCriterion', unitId, criterionId, parts }, { quiet: true }),
    onClose,
  )

  return (
    <FormDialog
      title="Split the criterion"
      description="Each part becomes a task with its own test, and takes the files that it names. No gate reopens."
      onClose={onClose}
      submitLabel="Split"
      busy={busy}
      error={error}
      onSubmit={submit}
    >
      {parts.map((part, index) => (
        <Field key={index} label={`Part ${index + 1}`}>
          {(control) => (
            <Textarea {...control} value={part} onChange={(event) => setParts(parts.with(index, event.target.value))} />
          )}
        </Field>
      ))}
    </FormDialog>
  )
}
