'use client'

import { Inbox, Menu as MenuIcon, Search, WifiOff } from 'lucide-react'
import { Dialog } from 'radix-ui'
import { useEffect, useState, type ReactNode } from 'react'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { OutboxProvider } from '@/components/outbox/outbox-provider'
import { OutboxTray } from '@/components/outbox/outbox-tray'
import { buttonClass, ButtonLink, IconButton } from '@/components/ui/button'
import { useLiveConnection } from '@/lib/client/live/use-live-connection'
import { paths } from '@/lib/client/paths'
import { InboxCount } from './inbox-count'
import { rememberWorkspace } from './last-workspace'
import { moveByArrows } from './move-by-arrows'
import { Palette, usePaletteShortcut } from './palette'
import { CommandSources, type CommandSource } from './palette-commands'
import { Sidebar } from './sidebar'
import { stayWhileOffline } from './stay-while-offline'
import { useWorkspace } from './use-workspace'

function Frame({ children }: { children: ReactNode }): ReactNode {
  const { slug, name } = useWorkspace()
  const hydrated = useHydrated()
  const connection = useLiveConnection(slug)
  const [sources] = useState(() => new Set<CommandSource>())
  const [overlay, setOverlay] = useState<'palette' | 'drawer' | null>(null)
  const close = (): void => setOverlay(null)
  const openPalette = (): void => setOverlay('palette')
  usePaletteShortcut(() => setOverlay((shown) => (shown === 'palette' ? null : 'palette')))
  useEffect(() => rememberWorkspace(slug), [slug])

  return (
    <div className="flex h-dvh" onClickCapture={connection === 'lost' ? stayWhileOffline : undefined}>
      <a href="#main" className={buttonClass({}, 'fixed -top-10 left-2 z-50 focus:top-2')}>
        Skip to content
      </a>
      <aside aria-label="Sidebar" className="w-56 shrink-0 border-r bg-sunken max-md:hidden">
        <Sidebar onSearch={openPalette} />
      </aside>
      <div className="flex min-w-0 flex-1 flex-col">
        <header className="flex h-11 shrink-0 items-center gap-1 border-b bg-sunken px-1 md:hidden">
          <Dialog.Root open={overlay === 'drawer'} onOpenChange={(open) => setOverlay(open ? 'drawer' : null)}>
            <Dialog.Trigger asChild>
              <IconButton label="Open the menu" icon={MenuIcon} disabled={!hydrated} className="min-h-10 min-w-10" />
            </Dialog.Trigger>
            <Dialog.Portal>
              <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
              <Dialog.Content
                aria-describedby={undefined}
                className="fixed inset-y-0 left-0 z-40 w-64 border-r bg-sunken shadow-pop outline-none"
              >
                <Dialog.Title className="sr-only">Menu</Dialog.Title>
                <Sidebar onSearch={openPalette} onNavigate={close} />
              </Dialog.Content>
            </Dialog.Portal>
          </Dialog.Root>
          <p className="flex-1 truncate font-medium">{name}</p>
          <ButtonLink variant="ghost" icon={Inbox} href={paths.inbox(slug)} className="min-h-10">
            <span className="sr-only">Inbox</span>
            <InboxCount />
          </ButtonLink>
          <IconButton
            label="Search and commands"
            icon={Search}
            disabled={!hydrated}
            className="min-h-10 min-w-10"
            onClick={openPalette}
          />
        </header>
        <div aria-live="polite">
          {connection === 'lost' && (
            <p className="flex items-center gap-2 border-b border-warn/25 bg-warn-soft px-4 py-1.5 text-xs text-warn">
              <WifiOff aria-hidden className="size-3.5 shrink-0" />
              Connection lost. Reconnecting; until then, this page may be out of date.
            </p>
          )}
        </div>
        <main
          id="main"
          onKeyDown={moveByArrows}
          tabIndex={-1}
          className="relative flex min-w-0 flex-1 flex-col overflow-y-auto outline-none"
        >
          <CommandSources value={sources}>{children}</CommandSources>
        </main>
        <OutboxTray />
      </div>
      {overlay === 'palette' && <Palette sources={sources} onClose={close} />}
    </div>
  )
}

export function Shell({ children }: { children: ReactNode }): ReactNode {
  return (
    <OutboxProvider personId={useWorkspace().me.id}>
      <Frame>{children}</Frame>
    </OutboxProvider>
  )
}
