import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field, Textarea } from '@/components/ui/field'
import { Notice } from '@/components/ui/notice'
import type { Split } from '@/lib/engine/tasks/split-criterion'

/** Lets a person reword the parts of a criterion before it is split. */
export function SplitDialog({ split, onClose }: { split: Split; onClose: () => void }): ReactNode {
  const { send } = usePlan()
  const [parts, setParts] = useState(split.parts)
  const [error, setError] = useState<string | null>(null)
  const [busy, setBusy] = useState(false)

  async function submit(): Promise<void> {
    setBusy(true)
    const { unitId, criterionId } = split
    const refusal = await send({ type: 'splitCriterion', unitId, criterionId, parts }, { quiet: true })
    setBusy(false)
    if (refusal) setError(refusal.message)
    else onClose()
  }

  return (
    <Dialog
      title="Split the criterion"
      description="Each part becomes a task with its own test, and takes the files that it names. No gate reopens."
      onClose={onClose}
    >
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault()
          void submit()
        }}
      >
        {parts.map((part, index) => (
          <Field key={index} label={`Part ${index + 1}`}>
            {(control) => (
              <Textarea
                {...control}
                value={part}
                onChange={(event) => setParts(parts.with(index, event.target.value))}
              />
            )}
          </Field>
        ))}
        {error && <Notice tone="bad">{error}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={busy}>
            Split
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  )
}
