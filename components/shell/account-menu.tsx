import { LogOut, Send, UserRound } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { ROLE_WORDS } from '@/components/accounts/role-words'
import { useOutboxActions } from '@/components/outbox/outbox-provider'
import { Avatar } from '@/components/ui/avatar'
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu'
import { paths } from '@/lib/client/paths'
import { useLoaded } from '@/lib/client/use-read'
import { useWorkspace } from './use-workspace'

export function AccountMenu(): ReactNode {
  const { slug, role } = useWorkspace()
  const { showOutbox, requestSignOut } = useOutboxActions()
  const router = useRouter()
  const { name, email } = useLoaded('account', {})
  const trigger = (
    <button
      type="button"
      aria-label={`Account: ${name}`}
      className="flex h-9 min-w-0 flex-1 items-center gap-2 rounded-md px-1 font-medium hover:bg-hover"
    >
      <Avatar name={name} />
      <span className="truncate">{name}</span>
    </button>
  )
  return (
    <Menu align="start" trigger={trigger}>
      <MenuLabel>
        <span className="block truncate text-sm text-ink">{email}</span>
        {ROLE_WORDS[role].label} in this workspace
      </MenuLabel>
      <MenuSeparator />
      <MenuItem icon={UserRound} onSelect={() => router.push(paths.settings(slug, 'account'))}>
        Your account
      </MenuItem>
      <MenuItem icon={Send} onSelect={showOutbox}>
        Outbox
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={() => requestSignOut()}>
        Sign out
      </MenuItem>
    </Menu>
  )
}
