import type { ReactNode } from 'react'
import { createResetLinkAction } from '@/app/w/[workspace]/settings/members/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { useAction } from '@/lib/client/use-action'
import type { Person } from '@/lib/engine/plan/person'
import { NewLink } from './new-link'

export function ResetLinkDialog({ member, onClose }: { member: Person; onClose: () => void }): ReactNode {
  const { slug } = useWorkspace()
  const create = useAction(createResetLinkAction)
  return (
    <Dialog
      title={`Reset the password of ${member.name}`}
      description="Whoever has the link can sign in as them, so send it to them alone. Using it ends their password, sessions and API tokens."
      onClose={onClose}
    >
      {create.error && <Notice tone="bad">{create.error.message}</Notice>}
      {create.data ? (
        <NewLink
          link={create.data.link}
          label="Reset link"
          hint="Copy it now, as it is not shown again. It works once, for a day."
        />
      ) : (
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            busy={create.isPending}
            onClick={() => create.mutate({ workspace: slug, userId: member.id })}
          >
            Create reset link
          </Button>
        </DialogActions>
      )}
    </Dialog>
  )
}
