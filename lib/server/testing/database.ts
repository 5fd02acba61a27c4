import { randomBytes } from 'node:crypto'
import { test as base, inject } from 'vitest'
import { ensureDatabase, withConnection } from '@/lib/server/database/administration'
import { openDatabase, type Database } from '@/lib/server/database/client'

/** Gives a test in a `*.db.test.ts` file a migrated database of its own. */
export const test = base.extend<{ databaseUrl: string; db: Database }>({
  databaseUrl: async ({}, provide) => {
    const { url, template } = inject('cluster')
    const name = `test_${randomBytes(8).toString('hex')}`
    await provide(await ensureDatabase(url, name, template))
    await withConnection(url, (client) => client.query(`DROP DATABASE ${name} WITH (FORCE)`))
  },
  db: async ({ databaseUrl }, provide) => {
    const db = openDatabase(databaseUrl)
    await provide(db)
    await db.$disconnect()
  },
})
