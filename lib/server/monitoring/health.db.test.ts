import { expect } from 'vitest'
import { freePort } from '@/lib/cli/ports'
import { openDatabase } from '@/lib/server/core/database/client'
import { test } from '@/lib/server/testing/database'
import { checkHealth } from './health'

test('says that it is the database that is not ready', async () => {
  const db = openDatabase(`postgresql://owner@127.0.0.1:${await freePort()}/plans`)
  expect(await checkHealth(db)).toEqual({ ready: false, database: 'unreachable', worker: 'unknown' })
  await db.$disconnect()
})

test('one live worker among silent ones is enough', async ({ db }) => {
  await db.workerHeartbeat.create({ data: { id: 'silent', seenAt: new Date(Date.now() - 60_000) } })
  expect((await checkHealth(db)).ready).toBe(false)
  await db.workerHeartbeat.create({ data: { id: 'live', seenAt: new Date() } })
  expect((await checkHealth(db)).ready).toBe(true)
})
