import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect, inject, onTestFinished } from 'vitest'
import { test } from '@/lib/server/testing/database'
import { ensureDatabase, withConnection } from './administration'
import { migrate } from './migrate'

function migrations(files: Record<string, string>) {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'groundplan-migrations-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, sql] of Object.entries(files)) {
    mkdirSync(path.join(folder, name))
    writeFileSync(path.join(folder, name, 'migration.sql'), sql)
  }
  return folder
}

const emptyDatabase = () => ensureDatabase(inject('cluster').url, crypto.randomUUID())
const hasTable = (url: string, table: string) =>
  withConnection(
    url,
    async (client) => (await client.query('SELECT to_regclass($1) AS id', [table])).rows[0].id !== null,
  )

const first = { '1_first': 'CREATE TABLE first (id int)' }

test('a test database has the product tables and the job queue', async ({ db }) => {
  expect(await db.user.count()).toBe(0)
  expect(await db.$queryRaw`SELECT id FROM graphile_worker.jobs`).toEqual([])
})

test('instances that start together apply each migration once', async () => {
  const url = await emptyDatabase()
  const folder = migrations({ ...first, '2_second': 'ALTER TABLE first ADD name text' })
  const applied = await Promise.all([1, 2, 3, 4].map(() => migrate(url, folder)))
  expect(applied.flat()).toEqual(['1_first', '2_second'])
})

test('a migration that fails leaves nothing behind and can be tried again', async () => {
  const url = await emptyDatabase()
  const broken = migrations({ ...first, '2_second': 'CREATE TABLE second (id int); SELECT 1 / 0' })
  await expect(migrate(url, broken)).rejects.toThrow('2_second failed and was undone: division by zero')
  expect([await hasTable(url, 'first'), await hasTable(url, 'second')]).toEqual([true, false])
  expect(await migrate(url, migrations({ ...first, '2_second': 'CREATE TABLE second (id int)' }))).toEqual(['2_second'])
})

test('an edited migration and a database from a newer version are refused', async () => {
  const url = await emptyDatabase()
  await migrate(url, migrations(first))
  await expect(migrate(url, migrations({ '1_first': 'SELECT 1' }))).rejects.toThrow('was edited')
  await expect(migrate(url, migrations({}))).rejects.toThrow('A newer Groundplan')
})
