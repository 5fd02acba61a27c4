import { subscribe } from 'node:diagnostics_channel'
import type { Server } from 'node:http'

const SWEEP_MS = 50

// Next loads a module once for each bundle; the global lets them all see one signal.
const shared = globalThis as { groundplanStopping?: AbortController }
const controller = (shared.groundplanStopping ??= new AbortController())

/** Aborts once the web server has been asked to stop. An answer that only waits must end then. */
export const stopping = controller.signal

/** Next waits for every connection to close, and Node closes only those that are idle at that very moment. */
export function drainWhenStopped(): void {
  const servers = new Set<Server>()
  subscribe('http.server.request.start', (message) => servers.add((message as { server: Server }).server))
  stopping.addEventListener('abort', () => {
    setInterval(() => {
      for (const server of servers) server.closeIdleConnections()
    }, SWEEP_MS).unref()
  })
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => controller.abort())
}
