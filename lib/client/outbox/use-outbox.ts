import { useQueryClient } from '@tanstack/react-query'
import { createContext, use, useEffect, useMemo, useSyncExternalStore } from 'react'
import { deliver } from './deliver'
import type { Entry } from './entry'
import { inOrder, Outbox } from './outbox'

export const OutboxContext = createContext<Outbox | null>(null)

/** Opens a person's outbox, and keeps sending it for as long as the page is open. */
export function useOpenOutbox(personId: string): Outbox {
  const client = useQueryClient()
  const outbox = useMemo(
    () => new Outbox(personId, { store: () => localStorage, deliver: (entry) => deliver(client, personId, entry) }),
    [client, personId],
  )
  useEffect(() => {
    const stop = new AbortController()
    const flush = (): void => void outbox.flush()
    function warnOfLoss(event: BeforeUnloadEvent): void {
      if (!outbox.entries.isDurable || !outbox.texts.isDurable) event.preventDefault()
    }
    window.addEventListener('storage', () => outbox.refresh(), stop)
    window.addEventListener('online', flush, stop)
    window.addEventListener('beforeunload', warnOfLoss, stop)
    document.addEventListener('visibilitychange', flush, stop)
    outbox.refresh()
    flush()
    return () => stop.abort()
  }, [outbox])
  return outbox
}

export function useOutbox(): Outbox {
  const outbox = use(OutboxContext)
  if (!outbox) throw new Error('useOutbox needs an OutboxContext above it.')
  return outbox
}

/** `read` must give the same value until the outbox changes. The server renders `empty`. */
export function useFromOutbox<Value>(read: (outbox: Outbox) => Value, empty: Value): Value {
  const outbox = useOutbox()
  return useSyncExternalStore(
    outbox.subscribe,
    () => read(outbox),
    () => empty,
  )
}

const NO_ENTRIES = new Map<string, Entry>()

export function useEntries(): Entry[] {
  const entries = useFromOutbox((outbox) => outbox.entries.all(), NO_ENTRIES)
  return useMemo(() => inOrder(entries), [entries])
}
