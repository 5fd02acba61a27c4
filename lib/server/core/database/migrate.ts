import { createHash, randomUUID } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { Logger, runMigrations } from 'graphile-worker'
import pg from 'pg'
import { withConnection } from './administration'
import { clientConfig } from './connection'

// The lock and the ledger are Prisma Migrate's, so its own commands can be used on the same database.
const PRISMA_LOCK = 72707369
const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`

export interface Migration {
  name: string
  sql: string
  checksum: string
}

export interface LedgerEntry {
  name: string
  checksum: string
  finished: boolean
}

export function readMigrations(folder: string): Migration[] {
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const file = path.join(folder, name, 'migration.sql')
      if (!existsSync(file)) return []
      const sql = readFileSync(file, 'utf8')
      return [{ name, sql, checksum: createHash('sha256').update(sql).digest('hex') }]
    })
}

/** Empty for a database that Groundplan has never used. */
export async function readLedger(client: pg.Client): Promise<LedgerEntry[]> {
  const found = await client.query("SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL")
  if (!found.rowCount) return []
  const ledger = await client.query<LedgerEntry>(
    `SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
     FROM _prisma_migrations WHERE rolled_back_at IS NULL ORDER BY migration_name`,
  )
  return ledger.rows
}

/** The migrations that a ledger lacks. Throws if this copy of Groundplan cannot have written it. */
export function pendingMigrations(migrations: Migration[], ledger: LedgerEntry[]): Migration[] {
  for (const { name, checksum, finished } of ledger) {
    const known = migrations.find((migration) => migration.name === name)
    if (!known) {
      throw new Error(`A newer Groundplan has changed this database (migration ${name}). Update this copy.`)
    }
    if (!finished) {
      throw new Error(
        `Migration ${name} was left half done. Restore a backup, or settle it with "prisma migrate resolve".`,
      )
    }
    if (known.checksum !== checksum) {
      throw new Error(`Migration ${name} was edited after it was applied. Restore its file from git.`)
    }
  }
  return migrations.filter(({ name }) => !ledger.some((entry) => entry.name === name))
}

async function apply(client: pg.Client, { name, sql, checksum }: Migration): Promise<void> {
  try {
    await client.query('BEGIN')
    await client.query(sql)
    await client.query(
      `INSERT INTO _prisma_migrations (id, migration_name, checksum, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), name, checksum],
    )
    await client.query('COMMIT')
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause)
    throw new Error(`Migration ${name} failed and was undone: ${reason}. Mend that and start again.`, { cause })
  }
}

async function migrateQueue(databaseUrl: string): Promise<void> {
  // A lost connection also fails the query in hand, which is where it is handled.
  const ignore = (): void => undefined
  const pgPool = new pg.Pool(clientConfig(databaseUrl))
  pgPool.on('error', ignore).on('connect', (client) => client.on('error', ignore))
  await runMigrations({ pgPool, logger: new Logger(() => ignore) }).finally(() => pgPool.end())
}

/**
 * Brings Groundplan's tables and the job queue's up to date, and returns the names of the migrations applied.
 * Instances that start together take turns. Closing the connection undoes a failed migration and frees the lock.
 */
export function migrate(databaseUrl: string, folder: string): Promise<string[]> {
  return applyMigrations(databaseUrl, readMigrations(folder))
}

export function applyMigrations(databaseUrl: string, migrations: Migration[]): Promise<string[]> {
  return withConnection(databaseUrl, async (client) => {
    await client.query('SELECT pg_advisory_lock($1)', [PRISMA_LOCK])
    await client.query(CREATE_LEDGER)
    const due = pendingMigrations(migrations, await readLedger(client))
    await migrateQueue(databaseUrl)
    for (const migration of due) await apply(client, migration)
    return due.map(({ name }) => name)
  })
}
