import type { MouseEvent } from 'react'
import { toast } from 'sonner'

/**
 * For a page whose connection is lost: a link would swap it for the browser's error page. The browser must know that it
 * is offline too, or a proxy that only breaks the event stream would stop every link.
 */
export function stayWhileOffline(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null
  if (navigator.onLine || link?.origin !== location.origin || link.pathname === location.pathname) return
  event.preventDefault()
  toast('You are offline. Try that link again once the connection is back.', { id: 'offline' })
}
