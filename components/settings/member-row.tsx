import { KeyRound, UserMinus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import {
  changeRoleAction,
  createResetLinkAction,
  removeMemberAction,
} from '@/app/w/[workspace]/settings/members/actions'
import { ROLE_WORDS } from '@/components/accounts/role-words'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Avatar } from '@/components/ui/avatar'
import { Badge } from '@/components/ui/badge'
import { Button, IconButton } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import type { Person } from '@/lib/engine/plan/person'
import { roleAllows, type Role } from '@/lib/engine/roles'
import { NewLink } from './new-link'
import { RoleSelect } from './role-select'

function ResetLinkDialog({ member, onClose }: { member: Person; onClose: () => void }): ReactNode {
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

type Member = ReadOutput<'members'>[number]

export function MemberRow({ member, isOnlyOwner }: { member: Member; isOnlyOwner: boolean }): ReactNode {
  const { slug, role: mine, me } = useWorkspace()
  const hydrated = useHydrated()
  const [removing, setRemoving] = useState(false)
  const [resetting, setResetting] = useState(false)
  const [steppingDownTo, setSteppingDownTo] = useState<Role | null>(null)
  const change = useAction(changeRoleAction)
  const remove = useAction(removeMemberAction)
  const isMe = member.id === me.id
  const isAdmin = roleAllows(mine, 'admin')
  const mayManage = isAdmin && roleAllows(mine, member.role) && !isOnlyOwner
  const target = { workspace: slug, userId: member.id }

  function choose(role: Role): void {
    if (isMe) setSteppingDownTo(role)
    else change.mutate({ ...target, role }, TOAST_ON_ERROR)
  }

  function close(): void {
    setRemoving(false)
    setSteppingDownTo(null)
    change.reset()
    remove.reset()
  }

  return (
    <li className="flex items-center gap-3 px-3 py-2.5">
      <Avatar name={member.name} />
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2 font-medium">
          <span className="truncate">{member.name}</span>
          {isMe && <Badge>You</Badge>}
        </p>
        <p className="truncate text-xs text-muted">{member.email}</p>
      </div>
      {mayManage ? (
        <RoleSelect
          aria-label={`Role of ${member.name}`}
          value={change.isPending ? change.variables.role : member.role}
          disabled={!hydrated}
          onChoose={choose}
          className="w-24"
        />
      ) : (
        <span className="w-24 pl-[15px] text-muted">{ROLE_WORDS[member.role].label}</span>
      )}
      {mayManage && !isMe ? (
        <div className="flex">
          <IconButton
            label={`Reset the password of ${member.name}`}
            icon={KeyRound}
            disabled={!hydrated}
            onClick={() => setResetting(true)}
          />
          <IconButton
            label={`Remove ${member.name}`}
            icon={UserMinus}
            disabled={!hydrated}
            onClick={() => setRemoving(true)}
          />
        </div>
      ) : (
        isAdmin && <span className="w-14 shrink-0" />
      )}
      {resetting && <ResetLinkDialog member={member} onClose={() => setResetting(false)} />}
      {removing && (
        <ConfirmDialog
          title={`Remove ${member.name}?`}
          description="They are signed out at once, and their tokens stop working. Their plans and decisions stay, under their name."
          confirmLabel="Remove"
          progress={remove}
          onConfirm={() => remove.mutate(target)}
          onClose={close}
        />
      )}
      {steppingDownTo && (
        <ConfirmDialog
          title={`Change your own role to ${steppingDownTo}?`}
          description="You cannot change it back yourself."
          confirmLabel="Change my role"
          progress={change}
          onConfirm={() => change.mutate({ ...target, role: steppingDownTo }, { onSuccess: close })}
          onClose={close}
        />
      )}
    </li>
  )
}
