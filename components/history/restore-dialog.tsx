import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { restoreRevisionAction } from '@/app/w/[workspace]/plans/actions'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import { Changes } from './difference'

export function RestoreDialog({
  revision,
  version,
  onRestored,
  onClose,
}: {
  revision: number
  version: number
  onRestored: () => void
  onClose: () => void
}): ReactNode {
  const { plan } = usePlan()
  const target = { planId: plan.id, revision }
  const preview = useRead('restorePreview', target)
  const restore = useAction(restoreRevisionAction)
  function onSuccess(): void {
    toast.success(`Restored version ${version}.`)
    onRestored()
  }
  return (
    <Dialog
      shape="wide"
      title={`Restore version ${version}?`}
      description="This makes a new version, so it can be undone. Checks fall due as after any edit, and tasks keep their progress."
      onClose={onClose}
    >
      <Changes read={preview} whenSame="The plan already says this, so there is nothing to restore." />
      {restore.error && <Notice tone="bad">{restore.error.message}</Notice>}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="primary"
          busy={restore.isPending}
          disabled={!preview.data?.length}
          onClick={() => restore.mutate(target, { onSuccess })}
        >
          Restore
        </Button>
      </DialogActions>
    </Dialog>
  )
}
