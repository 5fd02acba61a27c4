import pg from 'pg'
import { clientConfig, endWhenSilent, prepareSession } from '@/lib/server/core/database/connection'
import { log } from '@/lib/server/core/log'
import { stopping } from '@/lib/server/core/stopping'
import { LIVE_CHANNEL, noticeSchema, type Notice } from './announce'
import { Hub } from './hub'

// Next loads a module once for each bundle; the global keeps it to one LISTEN connection a process.
const shared = globalThis as { groundplanHubs?: Map<string, Promise<Hub>> }
const hubs = (shared.groundplanHubs ??= new Map<string, Promise<Hub>>())

async function listen(databaseUrl: string, onLost: () => void): Promise<Hub> {
  const client = new pg.Client(clientConfig(databaseUrl))
  const warn = (err: unknown): void => log.warn({ err }, 'The connection for live updates failed')
  function tell(notices: Notice[]): void {
    const payloads = notices.map((notice) => JSON.stringify(notice))
    client.query('SELECT pg_notify($1, unnest($2::text[]))', [LIVE_CHANNEL, payloads]).catch(warn)
  }
  const hub = new Hub(tell)
  client.on('error', warn)
  // Its streams would never end by themselves. Their browsers come back to another instance.
  const leave = (): void => hub.lose()
  stopping.addEventListener('abort', leave)
  client.on('end', () => {
    stopping.removeEventListener('abort', leave)
    onLost()
    hub.lose()
  })
  client.on('notification', ({ payload }) => {
    const notice = noticeSchema.safeParse(JSON.parse(payload ?? 'null')).data
    if (notice) hub.hear(notice)
  })
  await client.connect()
  endWhenSilent(client)
  await prepareSession(client)
  await client.query(`LISTEN ${LIVE_CHANNEL}`)
  tell([{ topic: 'rollCall' }])
  return hub
}

/** This process's hub, once notices are sure to reach it. */
export function hubFor(databaseUrl: string): Promise<Hub> {
  const known = hubs.get(databaseUrl)
  if (known) return known
  function forget(): void {
    if (hubs.get(databaseUrl) === hub) hubs.delete(databaseUrl)
  }
  const hub = listen(databaseUrl, forget)
  hubs.set(databaseUrl, hub)
  hub.catch(forget)
  return hub
}
