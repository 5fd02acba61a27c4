import { randomBytes } from 'node:crypto'
import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { expect, inject, onTestFinished } from 'vitest'
import { migrationsFolder } from '@/lib/cli/project-root'
import { temporaryFolder } from '@/lib/cli/testing/temporary-folder'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { recordAuditEvent } from '@/lib/server/audit-log/record-event'
import { ensureDatabase, withConnection } from '@/lib/server/core/database/administration'
import { openDatabase, type Database } from '@/lib/server/core/database/client'
import { enqueue } from '@/lib/server/core/jobs'
import { makeScene } from '@/lib/server/core/testing/scene'
import { test } from '@/lib/server/testing/database'
import { readHeader } from './backup-file'
import { restoreBackup } from './restore-backup'
import { contentsOf } from './testing/contents'
import { writeBackup } from './write-backup'

const AWKWARD = 'a "quote", a \\ slash,\ta tab,\r\nlines\u2028and\u2029more, NULL, 日本語 and 🧭'
const secret = 'the secret of the first installation'

/** Owned by a user who is no superuser, as on a hosted server. */
async function emptyDatabase() {
  const name = `restored_${randomBytes(6).toString('hex')}`
  const url = new URL(await ensureDatabase(inject('cluster').url, name))
  await withConnection(url.href, (client) =>
    client.query(`CREATE USER ${name} PASSWORD 'for tests'; ALTER DATABASE ${name} OWNER TO ${name}`),
  )
  return Object.assign(url, { username: name, password: 'for tests' }).href
}

async function fill(db: Database) {
  const { team, addPlan, repositoryId } = await makeScene(db, { dir: '/srv/shop', commit: 'c'.repeat(40) })
  await addPlan({ ...makePlan(), title: AWKWARD })
  const entry = { workspaceId: team.workspace.id, actor: team.owner, type: 'test', summary: AWKWARD, details: {} }
  await recordAuditEvent(db, ...Array.from({ length: 250 }, () => entry))
  await enqueue(db, { name: 'sync-repository', repositoryId })
  return entry
}

async function backUp(databaseUrl: string) {
  const file = path.join(temporaryFolder({}), 'one.backup')
  await writeBackup({ databaseUrl, secret, migrationsFolder, file })
  return file
}

test('a restored backup equals its source, queued jobs and all, and can be written to', async ({ db, databaseUrl }) => {
  const entry = await fill(db)
  const [file, target] = [await backUp(databaseUrl), await emptyDatabase()]
  await restoreBackup({ databaseUrl: target, migrationsFolder, file })

  const source = await contentsOf(databaseUrl)
  expect(source.jobs).toHaveLength(1)
  expect(await contentsOf(target)).toEqual(source)
  expect((await readHeader(file)).secret).toBe(secret)
  expect(statSync(file).mode & 0o777).toBe(0o600)

  const restored = openDatabase(target)
  onTestFinished(() => restored.$disconnect())
  await recordAuditEvent(restored, entry)
  expect(await restored.auditEvent.count()).toBe(251)
})

test('a restore replaces nothing', async ({ db, databaseUrl }) => {
  await fill(db)
  const [file, before] = [await backUp(databaseUrl), await contentsOf(databaseUrl)]
  await expect(restoreBackup({ databaseUrl, migrationsFolder, file })).rejects.toThrow('replaces nothing')
  expect(await contentsOf(databaseUrl)).toEqual(before)
})

test('a damaged backup restores nothing, and a whole one can follow it', async ({ db, databaseUrl }) => {
  await fill(db)
  const [file, target] = [await backUp(databaseUrl), await emptyDatabase()]
  const whole = readFileSync(file)
  const lines = gunzipSync(whole).toString().trimEnd().split('\n')
  const without = (index: number) => gzipSync(lines.toSpliced(index, 1).join('\n'))
  const attempt = (contents: Buffer | string) => {
    writeFileSync(file, contents)
    return restoreBackup({ databaseUrl: target, migrationsFolder, file })
  }

  for (const contents of [whole.subarray(0, -4), without(-1), without(100)]) {
    await expect(attempt(contents)).rejects.toThrow(/damaged or cut short|not a backup/)
    expect((await contentsOf(target)).tables.User).toEqual([])
  }
  await expect(attempt('# A plan')).rejects.toThrow('is not a backup')
  await expect(attempt(gzipSync('{"format":"groundplan-backup","formatVersion":2}'))).rejects.toThrow('A newer')
  await attempt(whole)
  expect(await contentsOf(target)).toEqual(await contentsOf(databaseUrl))
})

test('a later release migrates what it restores, and an earlier one refuses it', async ({ db, databaseUrl }) => {
  await fill(db)
  const later = path.join(temporaryFolder({}), 'migrations')
  cpSync(migrationsFolder, later, { recursive: true })
  mkdirSync(path.join(later, '99990101000000_rename'))
  writeFileSync(path.join(later, '99990101000000_rename/migration.sql'), 'ALTER TABLE "Plan" RENAME title TO heading')
  const target = await emptyDatabase()
  await restoreBackup({ databaseUrl: target, migrationsFolder: later, file: await backUp(databaseUrl) })
  expect((await contentsOf(target)).tables.Plan).toMatchObject([{ heading: AWKWARD }])
  await expect(backUp(target)).rejects.toThrow('A newer Groundplan')
})

test('another program’s table in the same database is left out', async ({ db, databaseUrl }) => {
  await db.$executeRaw`CREATE TABLE ledgers AS SELECT 'not ours' AS note`
  expect(gunzipSync(readFileSync(await backUp(databaseUrl))).toString()).not.toContain('not ours')
})
