import { clsx } from 'clsx'
import { Check, ChevronsUpDown, Plus, UserPlus } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu'
import { paths } from '@/lib/client/paths'
import { roleAllows } from '@/lib/engine/roles'
import { mayCreateWorkspace, useWorkspace } from './use-workspace'

function Initial({ name, isCurrent }: { name: string; isCurrent: boolean }): ReactNode {
  return (
    <span
      aria-hidden
      className={clsx(
        'flex size-5 shrink-0 items-center justify-center rounded text-xs font-semibold uppercase',
        isCurrent ? 'bg-accent text-on-accent' : 'bg-line text-ink',
      )}
    >
      {/\S/u.exec(name)?.[0]}
    </span>
  )
}

export function WorkspaceSwitcher(): ReactNode {
  const workspace = useWorkspace()
  const router = useRouter()
  const isAdmin = roleAllows(workspace.role, 'admin')
  const mayCreate = mayCreateWorkspace(workspace)
  const trigger = (
    <button
      type="button"
      aria-label={`Switch workspace: ${workspace.name}`}
      className="flex h-8 shrink-0 items-center gap-2 rounded-md px-1.5 font-semibold hover:bg-hover max-md:h-10"
    >
      <Initial name={workspace.name} isCurrent />
      <span className="truncate">{workspace.name}</span>
      <ChevronsUpDown aria-hidden className="ml-auto size-3.5 shrink-0 text-muted" />
    </button>
  )
  return (
    <Menu align="start" trigger={trigger}>
      <MenuLabel>
        <span className="block w-46">Workspaces</span>
      </MenuLabel>
      {[workspace, ...workspace.otherWorkspaces].map(({ slug, name }) => (
        <MenuItem key={slug} textValue={name} onSelect={() => router.push(paths.board(slug))}>
          <Initial name={name} isCurrent={slug === workspace.slug} />
          <span className="flex-1 truncate">{name}</span>
          {slug === workspace.slug && <Check role="img" aria-label="current" className="size-4 shrink-0" />}
        </MenuItem>
      ))}
      {(isAdmin || mayCreate) && <MenuSeparator />}
      {isAdmin && (
        <MenuItem icon={UserPlus} onSelect={() => router.push(paths.settings(workspace.slug, 'members'))}>
          Invite teammates
        </MenuItem>
      )}
      {mayCreate && (
        <MenuItem icon={Plus} onSelect={() => router.push('/new-workspace')}>
          New workspace
        </MenuItem>
      )}
    </Menu>
  )
}
