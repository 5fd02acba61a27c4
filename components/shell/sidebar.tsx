import { clsx } from 'clsx'
import {
  ChartBar,
  Import,
  Inbox,
  ListChecks,
  LogOut,
  Monitor,
  Moon,
  ScanSearch,
  ScrollText,
  Search,
  Send,
  Settings,
  SquareKanban,
  SquarePen,
  Sun,
  UserRound,
  type LucideIcon,
} from 'lucide-react'
import { usePathname, useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { ROLE_WORDS } from '@/components/accounts/role-words'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useOutboxActions } from '@/components/outbox/outbox-provider'
import { Avatar } from '@/components/ui/avatar'
import { IconButton } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Menu, MenuCheckbox, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu'
import { paths } from '@/lib/client/paths'
import { useLoaded } from '@/lib/client/use-read'
import { roleAllows } from '@/lib/engine/roles'
import { InboxCount } from './inbox-count'
import { setTheme, THEMES, useTheme } from './theme'
import { useWorkspace } from './use-workspace'
import { WorkspaceSwitcher } from './workspace-switcher'

function AccountMenu(): ReactNode {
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

const LOOKS = {
  light: { label: 'Light', icon: Sun },
  dark: { label: 'Dark', icon: Moon },
  system: { label: 'System', icon: Monitor },
}

function ThemeMenu(): ReactNode {
  const current = useTheme()
  return (
    <Menu trigger={<IconButton label="Theme" icon={LOOKS[current].icon} />}>
      <MenuLabel>Theme</MenuLabel>
      {THEMES.map((theme) => (
        <MenuCheckbox key={theme} checked={theme === current} onSelect={() => setTheme(theme)}>
          {LOOKS[theme].label}
        </MenuCheckbox>
      ))}
    </Menu>
  )
}

const ROW = 'flex h-8 w-full items-center gap-2.5 rounded-md px-2 font-medium hover:bg-hover max-md:h-10'

export function Sidebar({ onSearch, onNavigate }: { onSearch: () => void; onNavigate?: () => void }): ReactNode {
  const { slug, role } = useWorkspace()
  const hydrated = useHydrated()
  // The segment after the workspace's. The board has none, and plans belong to it.
  const section = usePathname().split('/')[3] ?? 'plans'

  const link = (to: string, href: string, Icon: LucideIcon, label: string, extra?: ReactNode): ReactNode => (
    <Link
      href={href}
      onClick={onNavigate}
      aria-current={section === to ? 'page' : undefined}
      className={clsx(ROW, section === to ? 'bg-hover text-ink' : 'text-muted hover:text-ink')}
    >
      <Icon aria-hidden className="size-4" />
      {label}
      {extra}
    </Link>
  )

  return (
    <fieldset disabled={!hydrated} className="flex h-full min-w-0 flex-col gap-2 overflow-y-auto p-2">
      <WorkspaceSwitcher />
      <nav aria-label="Workspace" className="flex-1 space-y-4">
        <div className="space-y-px">
          {roleAllows(role, 'member') && link('new', paths.newPlan(slug), SquarePen, 'New plan')}
          <button
            type="button"
            onClick={onSearch}
            aria-keyshortcuts="Control+K Meta+K"
            className={clsx(ROW, 'text-muted hover:text-ink')}
          >
            <Search aria-hidden className="size-4" />
            Search
            <PaletteKeys />
          </button>
        </div>
        <div className="space-y-px">
          {link('plans', paths.board(slug), SquareKanban, 'Board')}
          {link('inbox', paths.inbox(slug), Inbox, 'Inbox', <InboxCount />)}
          {link('tasks', paths.myTasks(slug), ListChecks, 'My tasks')}
          {link('charts', paths.charts(slug), ChartBar, 'Charts')}
          {link('check', paths.check(slug), ScanSearch, 'Find code')}
          {link('import', paths.import(slug), Import, 'Import')}
          {link('audit', paths.audit(slug), ScrollText, 'Audit log')}
          {link('settings', paths.settings(slug, 'workspace'), Settings, 'Settings')}
        </div>
      </nav>
      <div className="flex items-center gap-1">
        <AccountMenu />
        <ThemeMenu />
      </div>
    </fieldset>
  )
}

function PaletteKeys(): ReactNode {
  const isApple = useHydrated() && /Mac|iPad/.test(navigator.userAgent)
  return (
    <kbd aria-hidden className="ml-auto font-sans text-xs font-normal max-md:hidden">
      {isApple ? '⌘K' : 'Ctrl K'}
    </kbd>
  )
}
