import pg from 'pg'
import { clientConfig, prepareSession } from './connection'

export async function withConnection<T>(connectionString: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client(clientConfig(connectionString))
  // A lost connection also fails the query in hand, which is where it is handled.
  client.on('error', () => undefined)
  try {
    await client.connect()
    await prepareSession(client)
    return await work(client)
  } finally {
    await client.end()
  }
}

/** Creates a database beside the one at `serverUrl`, unless it exists, and returns its URL. */
export async function ensureDatabase(serverUrl: string, name: string, template = 'template1'): Promise<string> {
  await withConnection(serverUrl, async (client) => {
    const existing = await client.query('SELECT FROM pg_database WHERE datname = $1', [name])
    if (existing.rowCount) return
    await client.query(`CREATE DATABASE ${pg.escapeIdentifier(name)} TEMPLATE ${pg.escapeIdentifier(template)}`)
  })
  const url = new URL(serverUrl)
  url.pathname = name
  return url.href
}
