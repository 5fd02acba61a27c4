'use client'

import { useParams } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { useIsSending, useKeptText } from '@/lib/client/use-kept-text'
import { useSubmit } from '@/lib/client/use-submit'
import { Field, Textarea } from './field'
import { FormDialog } from './form-dialog'

/**
 * Asks for a reason, which is kept until it is accepted or cancelled. `onSubmit` answers with a refusal to show, or with
 * null, which closes it.
 */
export function ReasonDialog({
  title,
  description,
  label = 'Reason',
  initial = '',
  keptAs,
  submitLabel,
  onSubmit,
  onClose,
  children,
}: {
  title: string
  description?: ReactNode
  label?: string
  initial?: string
  /** The text's key in the outbox. By default the title, within its plan. */
  keptAs?: string
  submitLabel: string
  onSubmit: (reason: string) => Promise<{ message: string } | null>
  onClose: () => void
  children?: ReactNode
}): ReactNode {
  const { workspace, key: planKey } = useParams<{ workspace: string; key?: string }>()
  const key = keptAs ?? `reason:${workspace}:${planKey ?? ''}:${title}`
  const [kept, setKept] = useKeptText(key)
  const [isTouched, setTouched] = useState(false)
  const reason = isTouched || kept !== '' ? kept : initial
  const isSending = useIsSending(key)
  function finish(): void {
    setKept('')
    onClose()
  }
  const { submit, busy, error } = useSubmit(() => onSubmit(reason), finish)

  return (
    <FormDialog
      title={title}
      description={description}
      onClose={onClose}
      submitLabel={submitLabel}
      busy={busy || isSending}
      onCancel={finish}
      onSubmit={submit}
    >
      {children}
      <Field label={label} error={error}>
        {(control) => (
          <Textarea
            {...control}
            value={reason}
            onChange={({ target }) => {
              setTouched(true)
              setKept(target.value)
            }}
          />
        )}
      </Field>
    </FormDialog>
  )
}
