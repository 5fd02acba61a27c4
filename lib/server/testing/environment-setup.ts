import { mkdtempSync, rmSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { afterAll } from 'vitest'

const dataDir = mkdtempSync(path.join(os.tmpdir(), 'groundplan-test-'))

for (const name of Object.keys(process.env)) {
  if (/^GROUNDPLAN_(?!POSTGRES_)|^(?:https|no)_proxy$/i.test(name)) Reflect.deleteProperty(process.env, name)
}

Object.assign(process.env, {
  // A socket that does not exist: code under test gets its database from the `db` fixture, never the developer's own.
  DATABASE_URL: `postgresql://unused@/unused?host=${dataDir}`,
  GROUNDPLAN_DATA_DIR: dataDir,
  GROUNDPLAN_SECRET: 'a secret for tests, long enough to be accepted',
  GROUNDPLAN_URL: 'http://localhost:3000',
  GROUNDPLAN_LOCAL_ROOTS: os.tmpdir(),
  GROUNDPLAN_LOG_LEVEL: 'warn',
})

afterAll(() => {
  rmSync(dataDir, { recursive: true, force: true })
})
