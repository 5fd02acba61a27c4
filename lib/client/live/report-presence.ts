import { newId } from '@/lib/client/new-id'
import { PRESENCE_RENEW_MS } from '@/lib/engine/live/presence'
import type { Fetcher } from './hold-stream'

export interface PresenceReport {
  /** Reports the field, if it is another than the last one. */
  move: () => void
  renew: () => void
  leave: () => void
}

/** Tells the others that this tab is on a plan, and in which field, until it leaves. */
export function reportPresence(
  fetcher: Fetcher,
  address: { workspace: string; key: string },
  currentField: () => string | null,
): PresenceReport {
  const tab = newId()
  let turn = 0
  let field: string | null = null

  function report(here: boolean): void {
    field = currentField()
    fetcher('/api/events', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ ...address, tab, turn: turn++, here, field }),
      keepalive: !here,
      // The next renewal makes up for a report that is lost.
    }).catch(() => undefined)
  }

  const renewing = setInterval(() => report(true), PRESENCE_RENEW_MS)
  report(true)
  return {
    move() {
      if (currentField() !== field) report(true)
    },
    renew: () => report(true),
    leave() {
      clearInterval(renewing)
      report(false)
    },
  }
}
