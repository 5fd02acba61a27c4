import pg from 'pg'
import { liveMessageSchema, type LiveMessage } from '@/lib/engine/live-message'
import { log } from '@/lib/server/log'
import { LIVE_CHANNEL } from './announce'

export interface Subscriber {
  onMessage: (message: LiveMessage) => void
  /** Messages may have been missed. The subscriber is dropped, and must subscribe again and catch up. */
  onLost: () => void
}

interface Listener {
  connected: Promise<void>
  subscribers: Map<Subscriber, string>
}

// Next loads a module once for each bundle; the global keeps it to one LISTEN connection a process.
const shared = globalThis as { groundplanListeners?: Map<string, Listener> }
const listeners = (shared.groundplanListeners ??= new Map<string, Listener>())

function listen(databaseUrl: string): Listener {
  const subscribers = new Map<Subscriber, string>()
  const client = new pg.Client({ connectionString: databaseUrl, keepAlive: true, connectionTimeoutMillis: 10_000 })
  function lose(): void {
    if (listeners.get(databaseUrl)?.subscribers === subscribers) listeners.delete(databaseUrl)
    for (const subscriber of subscribers.keys()) subscriber.onLost()
    subscribers.clear()
  }
  client.on('error', (error) => log.warn({ err: error }, 'The connection for live updates was lost'))
  client.on('end', lose)
  client.on('notification', ({ payload }) => {
    const message = liveMessageSchema.safeParse(JSON.parse(payload ?? 'null')).data
    for (const [subscriber, workspaceId] of subscribers) {
      if (message?.workspaceId === workspaceId) subscriber.onMessage(message)
    }
  })
  async function connect(): Promise<void> {
    await client.connect()
    await client.query(`LISTEN ${LIVE_CHANNEL}`)
  }
  const connected = connect()
  connected.catch(lose)
  return { connected, subscribers }
}

/** Resolves once messages are sure to arrive, with the way to stop them. */
export async function subscribe(databaseUrl: string, workspaceId: string, subscriber: Subscriber): Promise<() => void> {
  const listener = listeners.get(databaseUrl) ?? listen(databaseUrl)
  listeners.set(databaseUrl, listener)
  await listener.connected
  listener.subscribers.set(subscriber, workspaceId)
  return () => listener.subscribers.delete(subscriber)
}
