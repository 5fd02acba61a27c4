'use client'

import { Inbox, Menu as MenuIcon, Search, WifiOff } from 'lucide-react'
import { Dialog } from 'radix-ui'
import { useEffect, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react'
import { toast } from 'sonner'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { OutboxProvider } from '@/components/outbox/outbox-provider'
import { OutboxTray } from '@/components/outbox/outbox-tray'
import { buttonClass, ButtonLink, IconButton } from '@/components/ui/button'
import { useLiveConnection } from '@/lib/client/live/use-live-connection'
import { paths } from '@/lib/client/paths'
import { InboxCount } from './inbox-count'
import { rememberWorkspace } from './last-workspace'
import { Palette, usePaletteShortcut } from './palette'
import { CommandSources, type CommandSource } from './palette-commands'
import { Sidebar } from './sidebar'
import { useWorkspace } from './use-workspace'

const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }

/** Up and down, or K and J, move the focus between the controls of a page that have the same `data-arrows`. */
function moveByArrows(event: KeyboardEvent<HTMLElement>): void {
  const { target, currentTarget: page } = event
  const step = STEPS[event.key]
  if (!step || event.metaKey || event.ctrlKey || event.altKey || event.shiftKey) return
  if (!(target instanceof HTMLElement) || !target.dataset.arrows) return
  const peers = [...page.querySelectorAll<HTMLElement>(`[data-arrows="${target.dataset.arrows}"]:not(:disabled)`)]
  const next = peers.includes(target) ? peers[peers.indexOf(target) + step] : undefined
  if (!next) return
  event.preventDefault()
  next.focus()
}

/**
 * For a page whose connection is lost: a link would swap it for the browser's error page. The browser must know that it
 * is offline too, or a proxy that only breaks the event stream would stop every link.
 */
function stayWhileOffline(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null
  if (navigator.onLine || link?.origin !== location.origin || link.pathname === location.pathname) return
  event.preventDefault()
  toast('You are offline. Try that link again once the connection is back.', { id: 'offline' })
}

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
