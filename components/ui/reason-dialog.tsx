'use client'

import { useState, type ReactNode } from 'react'
import { Button } from './button'
import { Dialog, DialogActions } from './dialog'
import { Field, Textarea } from './field'

/** Asks for a reason. `onSubmit` answers with a refusal to show, and the text stays; or with null, which closes it. */
export function ReasonDialog({
  title,
  description,
  label = 'Reason',
  initial = '',
  submitLabel,
  onSubmit,
  onClose,
  children,
}: {
  title: string
  description?: ReactNode
  label?: string
  initial?: string
  submitLabel: string
  onSubmit: (reason: string) => Promise<{ message: string } | null>
  onClose: () => void
  children?: ReactNode
}): ReactNode {
  const [reason, setReason] = useState(initial)
  const [error, setError] = useState<string | null>(null)
  const [busy, setBusy] = useState(false)

  async function submit(): Promise<void> {
    setBusy(true)
    const refusal = await onSubmit(reason)
    setBusy(false)
    if (refusal) setError(refusal.message)
    else onClose()
  }

  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault()
          void submit()
        }}
      >
        {children}
        <Field label={label} error={error}>
          {(control) => <Textarea {...control} value={reason} onChange={(event) => setReason(event.target.value)} />}
        </Field>
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={busy}>
            {submitLabel}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  )
}
