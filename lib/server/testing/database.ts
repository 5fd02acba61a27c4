import { randomBytes } from 'node:crypto'
import { test as base, inject } from 'vitest'
import { ensureDatabase, withConnection } from '@/lib/server/core/database/administration'
import { openDatabase, type Database } from '@/lib/server/core/database/client'

/** As a replica, so that neither foreign keys nor triggers stand in the way. */
const EMPTY_ALL_TABLES = `
  DO $$ DECLARE name text; BEGIN
    SET LOCAL session_replication_role = replica;
    FOR name IN SELECT format('%I.%I', schemaname, tablename) FROM pg_tables
      WHERE schemaname IN ('public', 'graphile_worker') AND tablename NOT LIKE '%migrations'
    LOOP EXECUTE 'DELETE FROM ' || name; END LOOP;
  END $$`

async function lendDatabase(provide: (databaseUrl: string) => Promise<void>) {
  const { url, template } = inject('cluster')
  const name = `test_${randomBytes(8).toString('hex')}`
  await provide(await ensureDatabase(url, name, template))
  await withConnection(url, (client) => client.query(`DROP DATABASE ${name} WITH (FORCE)`))
}

async function lendClient(databaseUrl: string, provide: (db: Database) => Promise<void>) {
  const db = openDatabase(databaseUrl)
  await provide(db)
  await db.$disconnect()
}

/** Gives a test in a `*.db.test.ts` file a migrated database of its own. */
export const test = base.extend<{ databaseUrl: string; db: Database }>({
  databaseUrl: ({}, provide) => lendDatabase(provide),
  db: ({ databaseUrl }, provide) => lendClient(databaseUrl, provide),
})

/** For long tables of cases that change no schema and leave nothing running: one database a file, emptied after each. */
export const tableTest = base.extend<{ fileDb: Database; db: Database }>({
  fileDb: [({}, provide) => lendDatabase((url) => lendClient(url, provide)), { scope: 'file' }],
  db: async ({ fileDb }, provide) => {
    await provide(fileDb)
    await fileDb.$executeRawUnsafe(EMPTY_ALL_TABLES)
  },
})
