import { createWriteStream } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import pg from 'pg'
import { withConnection } from '@/lib/server/core/database/administration'
import { pendingMigrations, readLedger, readMigrations } from '@/lib/server/core/database/migrate'
import { makeHeader, toLine, type QueuedJob, type Row } from './backup-file'
import { ownTables, type Table } from './own-tables'

/** A row may be a whole plan, so few are held at once. */
const ROWS_AT_ONCE = 100

/** It says which workers are running, which is untrue of a restored copy. */
const LEFT_OUT = 'WorkerHeartbeat'

async function* rowsOf(client: pg.Client, { name, columns }: Table): AsyncGenerator<Row> {
  const values = columns.map((column) => `${pg.escapeIdentifier(column.name)}::text`).join(', ')
  await client.query(`DECLARE rest NO SCROLL CURSOR FOR SELECT ${values} FROM ${pg.escapeIdentifier(name)}`)
  for (;;) {
    const { rows } = await client.query<Row>({ text: `FETCH ${ROWS_AT_ONCE} FROM rest`, rowMode: 'array' })
    yield* rows
    if (rows.length < ROWS_AT_ONCE) break
  }
  await client.query('CLOSE rest')
}

/** Plans wait for these, so they must come along. The queue's public view leaves out the payload. */
async function unfinishedJobs(client: pg.Client): Promise<QueuedJob[]> {
  const { rows } = await client.query<QueuedJob>(`
    SELECT identifier AS name, payload::text, run_at::text AS "runAt", max_attempts AS "maxAttempts", key
    FROM graphile_worker._private_jobs job JOIN graphile_worker._private_tasks task ON task.id = job.task_id
    WHERE attempts < max_attempts OR locked_at IS NOT NULL ORDER BY job.id`)
  return rows
}

export interface BackupOptions {
  databaseUrl: string
  secret: string
  migrationsFolder: string
  file: string
}

/** Writes the database as it is at one moment, with the secret, to a file. Gives the number of rows. */
export function writeBackup({ databaseUrl, secret, migrationsFolder, file }: BackupOptions): Promise<number> {
  return withConnection(databaseUrl, async (client) => {
    await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY')
    const [migrations, ledger] = [readMigrations(migrationsFolder), await readLedger(client)]
    if (ledger.length === 0) throw new Error('Groundplan has never used this database, so there is nothing to back up.')
    // Tables from a newer release would be left out unnoticed.
    pendingMigrations(migrations, ledger)
    let rows = 0

    async function* lines(): AsyncGenerator<string> {
      yield toLine(makeHeader({ secret, migrations: ledger.map(({ name, checksum }) => ({ name, checksum })) }))
      for (const table of await ownTables(client, migrations)) {
        if (table.name === LEFT_OUT) continue
        yield toLine({ table: table.name, columns: table.columns.map(({ name }) => name) })
        for await (const row of rowsOf(client, table)) {
          rows++
          yield toLine(row)
        }
      }
      for (const job of await unfinishedJobs(client)) yield toLine({ job })
      yield toLine({ end: { rows } })
    }

    // Under another name until it is whole, so that half a backup never passes for one.
    const draft = `${file}.${process.pid}.partial`
    try {
      await pipeline(lines, createGzip(), createWriteStream(draft, { mode: 0o600, flush: true }))
      await rename(draft, file)
    } finally {
      await rm(draft, { force: true })
    }
    return rows
  })
}
