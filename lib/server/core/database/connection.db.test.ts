import pg from 'pg'
import { once } from 'node:events'
import { connect, createServer, type AddressInfo, type Socket } from 'node:net'
import { pipeline } from 'node:stream'
import { TLSSocket } from 'node:tls'
import { expect, inject, onTestFinished, vi } from 'vitest'
import { migrationsFolder } from '@/lib/cli/project-root'
import { startHttpsHost } from '@/lib/repo/remote/testing/https-host'
import { enqueue } from '@/lib/server/core/jobs'
import { test } from '@/lib/server/testing/database'
import { withConnection } from './administration'
import { openDatabase } from './client'
import { endWhenSilent, poolConfig } from './connection'
import { migrate } from './migrate'

/** Stands between client and database, and can go quiet on its open connections without closing them. */
async function startRelay(databaseUrl: string) {
  const url = new URL(databaseUrl)
  const target = { host: url.hostname, port: Number(url.port) }
  const sockets: Socket[] = []
  const server = createServer((near) => {
    const far = connect(target)
    sockets.push(...[near, far].map((socket) => socket.on('error', () => undefined)))
    near.pipe(far).pipe(near)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy()
    server.close()
  })
  url.port = String((server.address() as AddressInfo).port)
  return { url: url.href, fallSilent: () => sockets.forEach((socket) => socket.unpipe()) }
}

test('an ordinary role with its own schema, time zone and other defaults is served like any other', async () => {
  const name = `role_${crypto.randomUUID().slice(0, 8)}`
  const url = new URL(inject('cluster').url)
  await withConnection(url.href, async (client) => {
    await client.query(`
      CREATE ROLE ${name} LOGIN PASSWORD 'plain'; ALTER ROLE ${name} SET TimeZone = 'America/New_York';
      ALTER ROLE ${name} SET DateStyle = German; ALTER ROLE ${name} SET default_transaction_isolation = serializable`)
    await client.query(`CREATE DATABASE ${name} OWNER ${name}`)
  })
  Object.assign(url, { username: name, password: 'plain', pathname: name })
  await withConnection(url.href, (client) => client.query(`CREATE SCHEMA ${name}`))
  await migrate(url.href, migrationsFolder)
  const db = openDatabase(url.href)
  onTestFinished(() => db.$disconnect())

  const noon = new Date('2030-01-01T12:00:00Z')
  await enqueue(db, { name: 'read-back', repositoryId: 'one' }, noon)
  await db.$executeRaw`INSERT INTO "WorkerHeartbeat" VALUES ('one', '2030-01-01 12:00Z')`
  expect(await db.workerHeartbeat.findMany()).toEqual([{ id: 'one', seenAt: noon }])
  expect(
    await db.$queryRaw`
      SELECT run_at = '2030-01-01 12:00Z' AS "onTime", current_setting('transaction_isolation') AS isolation,
        current_setting('idle_in_transaction_session_timeout') AS patience FROM graphile_worker.jobs`,
  ).toEqual([{ onTime: true, isolation: 'read committed', patience: '30s' }])
})

test('a pool gives up on a connection that has gone silent, and opens another', async ({ databaseUrl }) => {
  const relay = await startRelay(databaseUrl)
  const pool = new pg.Pool(poolConfig(relay.url, { max: 1, quietMs: 500 })).on('error', () => undefined)
  await pool.query('SELECT')
  relay.fallSilent()
  await expect(pool.query('SELECT')).rejects.toThrow('stopped answering')
  expect((await pool.query('SELECT')).rowCount).toBe(1)
  await pool.end()
})

test('a connection that only listens is kept while it answers, and ended once it does not', async ({ databaseUrl }) => {
  const relay = await startRelay(databaseUrl)
  const client = new pg.Client(relay.url).on('error', () => undefined)
  await client.connect()
  endWhenSilent(client, 500)
  for (let asked = 0; asked < 3; asked++) await once(client, 'drain')
  relay.fallSilent()
  await new Promise((ended) => client.on('end', ended))
  await expect(client.query('SELECT')).rejects.toThrow('not queryable')
})

test('sslrootcert=system checks the server against the machine’s authorities', async ({ databaseUrl }) => {
  const host = await startHttpsHost()
  const url = new URL(databaseUrl)
  const target = { host: url.hostname, port: Number(url.port) }
  // It speaks nothing but TLS, to which it agrees as PostgreSQL does.
  const server = createServer((socket) =>
    socket.once('data', () => {
      socket.write('S')
      const near = new TLSSocket(socket, { isServer: true, ...host.tls })
      pipeline(near, connect(target), near, () => undefined)
    }),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  Object.assign(url, { port: (server.address() as AddressInfo).port, search: 'sslrootcert=system' })
  onTestFinished(() => host.stop().then(() => void server.close()))

  for (const mode of ['', '&sslmode=require', '&sslmode=disable']) {
    await expect(migrate(url.href + mode, migrationsFolder)).rejects.toThrow(/self.signed/)
  }
  vi.stubEnv('SSL_CERT_FILE', host.caFile)
  expect(await migrate(url.href, migrationsFolder)).toEqual([])
  const db = openDatabase(url.href)
  onTestFinished(() => db.$disconnect())
  expect(await db.user.count()).toBe(0)
})
