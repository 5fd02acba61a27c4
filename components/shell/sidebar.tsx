import { clsx } from 'clsx'
import {
  Import,
  Inbox,
  ListChecks,
  ScanSearch,
  ScrollText,
  Search,
  Settings,
  SquareKanban,
  SquarePen,
  type LucideIcon,
} from 'lucide-react'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { Link } from '@/components/ui/link'
import { paths } from '@/lib/client/paths'
import { roleAllows } from '@/lib/engine/roles'
import { AccountMenu } from './account-menu'
import { InboxCount } from './inbox-count'
import { ThemeMenu } from './theme-menu'
import { useWorkspace } from './use-workspace'
import { WorkspaceSwitcher } from './workspace-switcher'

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
          {link('check', paths.check(slug), ScanSearch, 'Check')}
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
