import { AsyncLocalStorage } from 'node:async_hooks'
import { randomUUID } from 'node:crypto'

// Next loads a module once for each bundle; the global lets them all see one request.
const shared = globalThis as { groundplanRequestId?: AsyncLocalStorage<string> }

/** The request, or the job, that the running code serves. */
export const currentRequestId = (shared.groundplanRequestId ??= new AsyncLocalStorage<string>())

/** A proxy's own id is kept, so that its log and ours can be joined, unless it could forge or flood a line. */
export function requestIdFrom(header: string | string[] | undefined): string {
  return typeof header === 'string' && /^[\w.:=-]{8,100}$/.test(header) ? header : randomUUID()
}
