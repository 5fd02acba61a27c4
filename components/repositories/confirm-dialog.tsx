import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'

export function ConfirmDialog({
  title,
  description,
  verb,
  action,
  onConfirm,
  onClose,
}: {
  title: string
  description: string
  verb: string
  action: { isPending: boolean; error: Error | null }
  onConfirm: () => void
  onClose: () => void
}): ReactNode {
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      {action.error && <Notice tone="bad">{action.error.message}</Notice>}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="danger" busy={action.isPending} onClick={onConfirm}>
          {verb}
        </Button>
      </DialogActions>
    </Dialog>
  )
}
