import { randomUUID } from 'node:crypto'
import type pg from 'pg'
import { LaunchError } from '@/lib/cli/launch-error'
import { poll } from '@/lib/cli/poll'
import { OLDEST_MAJOR } from '@/lib/cli/postgres/programs'
import { withConnection } from '@/lib/server/core/database/administration'

const HEARD_WITHIN_MS = 10_000

interface Server {
  major: number
  encoding: string
  readOnly: boolean
  mayCreate: boolean
}

async function readServer(client: pg.Client): Promise<Server | undefined> {
  const { rows } = await client.query<Server>(`
    SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding,
      current_setting('transaction_read_only')::bool AS "readOnly",
      has_schema_privilege('public', 'CREATE') AND
        (has_database_privilege(current_database(), 'CREATE') OR to_regnamespace('graphile_worker') IS NOT NULL)
        AS "mayCreate"`)
  return rows[0]
}

/** A pooler that lends a session for one transaction accepts LISTEN, and passes nothing on. */
async function keepsSessions(client: pg.Client, databaseUrl: string): Promise<boolean> {
  const channel = `probe_${randomUUID().replaceAll('-', '')}`
  let heard = false
  client.once('notification', () => (heard = true))
  await client.query(`LISTEN ${channel}`)
  await withConnection(databaseUrl, (other) => other.query(`NOTIFY ${channel}`))
  return (await poll(() => heard, HEARD_WITHIN_MS)) ?? false
}

function unfit(message: string): never {
  throw new LaunchError(message)
}

/** Fails in plain words unless Groundplan can run on the database. Gives the server's major version. */
export function checkFitness(databaseUrl: string): Promise<number> {
  return withConnection(databaseUrl, async (client) => {
    const server = await readServer(client)
    if (!server || server.major < OLDEST_MAJOR) unfit(`Groundplan needs PostgreSQL ${OLDEST_MAJOR} or later.`)
    if (server.readOnly) unfit('The database is read-only. Point DATABASE_URL at the primary server.')
    if (!server.mayCreate) unfit('The user in DATABASE_URL may not create tables. Make it the database’s owner.')
    if (server.encoding !== 'UTF8') unfit(`The database’s encoding is ${server.encoding}. Create one in UTF8.`)
    if (!(await keepsSessions(client, databaseUrl))) {
      unfit(
        'The database passes no notifications on, as behind a pooler in transaction mode. ' +
          'Point DATABASE_URL at the server itself, or at a pooler in session mode.',
      )
    }
    return server.major
  })
}
