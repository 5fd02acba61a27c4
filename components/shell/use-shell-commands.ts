import { useRouter } from 'next/navigation'
import { useOutboxActions } from '@/components/outbox/outbox-provider'
import { paths } from '@/lib/client/paths'
import { roleAllows } from '@/lib/engine/roles'
import type { PaletteCommand } from './palette-commands'
import { setTheme, THEMES } from './theme'
import { mayCreateWorkspace, useWorkspace } from './use-workspace'

/** The commands that every page has, under their headings. */
export function useShellCommands(): Record<string, PaletteCommand[]> {
  const workspace = useWorkspace()
  const { slug, role } = workspace
  const { showOutbox, requestSignOut } = useOutboxActions()
  const router = useRouter()
  const go = (label: string, href: string, hint?: string): PaletteCommand => ({
    id: href,
    label,
    hint,
    run: () => router.push(href),
  })
  return {
    'Go to': [
      ...(roleAllows(role, 'member') ? [go('New plan', paths.newPlan(slug))] : []),
      go('Board', paths.board(slug)),
      go('Inbox', paths.inbox(slug)),
      go('My tasks', paths.myTasks(slug)),
      go('Charts', paths.charts(slug), 'Approvals, overrides, merged work'),
      go('Find code for an idea or a bug', paths.check(slug)),
      go('Import another tool’s plan', paths.import(slug)),
      go('Audit log', paths.audit(slug)),
      go('Workspace', paths.settings(slug, 'workspace'), 'Settings'),
      go(
        roleAllows(role, 'admin') ? 'Members and invitations' : 'Members',
        paths.settings(slug, 'members'),
        'Settings',
      ),
      go('Repositories', paths.settings(slug, 'repositories'), 'Settings'),
      go('API tokens and agents', paths.settings(slug, 'tokens'), 'Settings'),
      go('Providers', paths.settings(slug, 'providers'), 'Settings'),
      ...(roleAllows(role, 'admin') ? [go('Webhooks', paths.settings(slug, 'webhooks'), 'Settings')] : []),
    ],
    Workspaces: [
      ...workspace.otherWorkspaces.map((other) => go(`Switch to ${other.name}`, paths.board(other.slug))),
      ...(mayCreateWorkspace(workspace) ? [go('New workspace', '/new-workspace')] : []),
    ],
    Account: [
      go('Your account', paths.settings(slug, 'account'), 'Settings'),
      ...THEMES.map((theme) => ({ id: theme, label: `Use the ${theme} theme`, run: () => setTheme(theme) })),
      { id: 'outbox', label: 'Show the outbox', hint: 'Unsent text', run: showOutbox },
      { id: 'sign-out', label: 'Sign out', run: () => requestSignOut() },
    ],
  }
}
