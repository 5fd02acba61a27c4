import type { ReactNode } from 'react'
import { Button } from './button'
import { Dialog, DialogActions } from './dialog'
import { Notice } from './notice'

export function ConfirmDialog({
  title,
  description,
  confirmLabel,
  progress,
  onConfirm,
  onClose,
}: {
  title: string
  description: string
  confirmLabel: string
  progress?: { isPending: boolean; error: Error | null }
  onConfirm: () => void
  onClose: () => void
}): ReactNode {
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      {progress?.error && <Notice tone="bad">{progress.error.message}</Notice>}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="danger" busy={progress?.isPending} onClick={onConfirm}>
          {confirmLabel}
        </Button>
      </DialogActions>
    </Dialog>
  )
}
