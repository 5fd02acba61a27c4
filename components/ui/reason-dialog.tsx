'use client'

import { useState, type ReactNode } from 'react'
import { useSubmit } from '@/lib/client/use-submit'
import { Field, Textarea } from './field'
import { FormDialog } from './form-dialog'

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
  const { submit, busy, error } = useSubmit(() => onSubmit(reason), onClose)

  return (
    <FormDialog
      title={title}
      description={description}
      onClose={onClose}
      submitLabel={submitLabel}
      busy={busy}
      onSubmit={submit}
    >
      {children}
      <Field label={label} error={error}>
        {(control) => <Textarea {...control} value={reason} onChange={(event) => setReason(event.target.value)} />}
      </Field>
    </FormDialog>
  )
}
