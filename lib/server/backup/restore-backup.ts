import pg from 'pg'
import { withConnection } from '@/lib/server/core/database/administration'
import {
  applyMigrations,
  pendingMigrations,
  readLedger,
  readMigrations,
  type Migration,
} from '@/lib/server/core/database/migrate'
import { damaged, entrySchema, readHeader, readLines, type QueuedJob, type Row } from './backup-file'
import { ownTables, type Table } from './own-tables'

const CHARACTERS_AT_ONCE = 2_000_000
const quote = pg.escapeIdentifier

async function checkUnused(client: pg.Client, migrationsOfBackup: Migration[]): Promise<void> {
  const ledger = await readLedger(client)
  if (ledger.length === 0) return
  const isNewer = ledger.some(({ name }) => !migrationsOfBackup.some((migration) => migration.name === name))
  if (!isNewer && !(await client.query('SELECT FROM "User" LIMIT 1')).rowCount) return
  throw new Error(
    'Groundplan has used this database already, and a restore replaces nothing. ' +
      'Set GROUNDPLAN_DATA_DIR to a new folder, or DATABASE_URL to an empty database.',
  )
}

/** Lets rows arrive in any order, as they were. Gives the statements that check them and put all back. */
async function suspendRules(client: pg.Client, tables: Table[]): Promise<string[]> {
  const names = tables.map(({ name }) => quote(name))
  const { rows: keys } = await client.query<{ owner: string; name: string; definition: string }>(
    `SELECT conrelid::regclass::text AS owner, conname AS name, pg_get_constraintdef(oid) AS definition
     FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY ($1::regclass[])`,
    [names],
  )
  for (const { owner, name } of keys) await client.query(`ALTER TABLE ${owner} DROP CONSTRAINT ${quote(name)}`)
  for (const name of names) await client.query(`ALTER TABLE ${name} DISABLE TRIGGER USER; DELETE FROM ${name}`)
  return [
    ...keys.map(({ owner, name, definition }) => `ALTER TABLE ${owner} ADD CONSTRAINT ${quote(name)} ${definition}`),
    ...names.map((name) => `ALTER TABLE ${name} ENABLE TRIGGER USER`),
  ]
}

async function insert(client: pg.Client, { name, columns }: Table, rows: Row[]): Promise<void> {
  await client.query(
    `INSERT INTO ${quote(name)} (${columns.map((column) => quote(column.name)).join(', ')})
     SELECT ${columns.map(({ type }, index) => `(given ->> ${index})::${type}`).join(', ')}
     FROM jsonb_array_elements($1) given`,
    [JSON.stringify(rows)],
  )
}

async function queue(client: pg.Client, { name, payload, runAt, maxAttempts, key }: QueuedJob): Promise<void> {
  await client.query('SELECT graphile_worker.add_job($1, $2, run_at => $3, max_attempts => $4, job_key => $5)', [
    name,
    payload,
    runAt,
    maxAttempts,
    key,
  ])
}

async function continueSequences(client: pg.Client, { name, columns }: Table): Promise<void> {
  for (const column of columns.filter(({ type }) => type === 'integer' || type === 'bigint')) {
    await client.query(
      `SELECT setval(pg_get_serial_sequence($1, $2), max(${quote(column.name)})) FROM ${quote(name)}`,
      [quote(name), column.name],
    )
  }
}

async function load(client: pg.Client, file: string, tables: Table[]): Promise<number> {
  let table: Table | undefined
  let batch: Row[] = []
  let characters = 0
  let rows = 0
  let promised: number | undefined
  const flush = async (): Promise<void> => {
    if (table && batch.length > 0) await insert(client, table, batch)
    batch = []
    characters = 0
  }
  const lines = readLines(file)
  await lines.next()
  for await (const line of lines) {
    const entry = entrySchema.safeParse(line).data
    if (!entry) throw damaged(file)
    if (Array.isArray(entry)) {
      if (entry.length !== table?.columns.length) throw damaged(file)
      batch.push(entry)
      rows++
      characters += entry.reduce((sum, value) => sum + (value?.length ?? 0), 0)
      if (characters > CHARACTERS_AT_ONCE) await flush()
      continue
    }
    await flush()
    if ('job' in entry) await queue(client, entry.job)
    else if ('end' in entry) promised = entry.end.rows
    else {
      table = tables.find(({ name }) => name === entry.table)
      if (table?.columns.map(({ name }) => name).join() !== entry.columns.join()) throw damaged(file)
    }
  }
  if (rows !== promised) throw damaged(file)
  return rows
}

export interface RestoreOptions {
  databaseUrl: string
  migrationsFolder: string
  file: string
}

/** Loads all of a backup into an unused database, or none of it, and migrates it. Gives the number of rows. */
export async function restoreBackup({ databaseUrl, migrationsFolder, file }: RestoreOptions): Promise<number> {
  const header = await readHeader(file)
  const migrations = readMigrations(migrationsFolder)
  const later = pendingMigrations(
    migrations,
    header.migrations.map((migration) => ({ ...migration, finished: true })),
  )
  const earlier = migrations.filter((migration) => !later.includes(migration))

  const rows = await withConnection(databaseUrl, async (client) => {
    await checkUnused(client, earlier)
    await applyMigrations(databaseUrl, earlier)
    await client.query('BEGIN; LOCK "User"')
    // Someone may have made the first account meanwhile.
    await checkUnused(client, earlier)
    const tables = await ownTables(client, earlier)
    const resume = await suspendRules(client, tables)
    const loaded = await load(client, file, tables)
    for (const statement of resume) await client.query(statement)
    for (const table of tables) await continueSequences(client, table)
    await client.query(`COMMIT; ANALYZE ${tables.map(({ name }) => quote(name)).join(', ')}`)
    return loaded
  })
  await applyMigrations(databaseUrl, migrations)
  return rows
}
