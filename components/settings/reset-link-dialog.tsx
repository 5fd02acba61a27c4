import type { ReactNode } from 'react'
import { createResetLinkAction } from '@/app/w/[workspace]/settings/members/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field, Input } from '@/components/ui/field'
import { Notice } from '@/components/ui/notice'
import { useAction } from '@/lib/client/use-action'
import type { Person } from '@/lib/engine/plan/plan'

export function ResetLinkDialog({ member, onClose }: { member: Person; onClose: () => void }): ReactNode {
  const { slug } = useWorkspace()
  const create = useAction(createResetLinkAction)
  const url = create.data && location.origin + create.data.path
  return (
    <Dialog
      title={`Reset the password of ${member.name}`}
      description="Whoever has the link can choose a new password and sign in as them, so send it to them alone. Until then, their password stays."
      onClose={onClose}
    >
      {create.error && <Notice tone="bad">{create.error.message}</Notice>}
      {url ? (
        <Field label="Reset link" hint="Copy it now, as it is not shown again. It works once, for a day.">
          {(control) => (
            <div className="flex gap-2">
              <Input
                {...control}
                readOnly
                value={url}
                className="font-mono"
                onFocus={(event) => event.target.select()}
              />
              <CopyButton text={url} autoFocus>
                Copy link
              </CopyButton>
            </div>
          )}
        </Field>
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
