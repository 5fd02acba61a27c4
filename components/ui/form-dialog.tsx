import type { ComponentProps, ReactNode } from 'react'
import { Button } from './button'
import { Dialog, DialogActions } from './dialog'
import { Form } from './form'
import { Notice } from './notice'

interface Props extends ComponentProps<typeof Dialog> {
  submitLabel: string
  busy: boolean
  disabled?: boolean
  error?: string | null
  /** A further button, before Cancel. */
  otherAction?: ReactNode
  onSubmit: () => unknown
  /** For the Cancel button alone, where closing in any other way keeps what was typed. */
  onCancel?: () => void
}

export function FormDialog({
  submitLabel,
  busy,
  disabled,
  error,
  otherAction,
  onSubmit,
  onCancel,
  children,
  ...dialog
}: Props): ReactNode {
  return (
    <Dialog {...dialog}>
      <Form
        className="space-y-4"
        onSubmit={(event) => {
          // React would pass it on through the portal, to a form that the dialog was opened from.
          event.stopPropagation()
          if (!busy) onSubmit()
        }}
      >
        {children}
        {error && <Notice tone="bad">{error}</Notice>}
        <DialogActions>
          {otherAction}
          <Button onClick={onCancel ?? dialog.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={busy} disabled={disabled}>
            {submitLabel}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  )
}
