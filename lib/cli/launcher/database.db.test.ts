import { once } from 'node:events'
import { connect, createServer, type AddressInfo } from 'node:net'
import { pipeline } from 'node:stream'
import { expect, onTestFinished } from 'vitest'
import { freePort } from '@/lib/cli/ports'
import { startHttpsHost } from '@/lib/repo/remote/testing/https-host'
import { withConnection } from '@/lib/server/core/database/administration'
import { test } from '@/lib/server/testing/database'
import { checkDatabase } from './database'
import { checkFitness } from './database-fitness'

const refusal = (url: string) =>
  checkDatabase(url).then(
    () => 'accepted',
    (error: Error) => error.message,
  )

test('a wrong password and a missing database each get their own next step', async ({ databaseUrl }) => {
  expect(await refusal(databaseUrl)).toBe('accepted')
  expect(await refusal(`${databaseUrl}_absent`)).toContain('Create that database')
  const wrongPassword = await refusal(databaseUrl.replace(/:\w+@/, ':hunter2@'))
  expect(wrongPassword).toContain('Check the user and password')
  expect(wrongPassword).not.toContain('hunter2')
})

test('no part of a password shows, even one that breaks the URL', async () => {
  const address = `127.0.0.1:${await freePort()}/plans`
  for (const password of ['hunter2', 'hunter2#hunter2', '12/hunter2', '12?hunter2', 'hunter2%']) {
    const message = await refusal(`postgresql://owner:${password}@${address}`)
    expect(message).toContain('DATABASE_URL')
    expect(message).not.toContain('hunter2')
  }
  expect(await refusal(`mysql://owner:hunter2@${address}`)).toContain('is not a PostgreSQL URL')
})

test('a certificate that is not trusted gets its own next step', async () => {
  const host = await startHttpsHost()
  // It agrees to TLS as PostgreSQL does, and leaves the handshake to a host with a self-signed certificate.
  const server = createServer((socket) =>
    socket.once('data', () => {
      socket.write('S')
      pipeline(socket, connect(Number(new URL(host.urlOf('any')).port), '127.0.0.1'), socket, () => undefined)
    }),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => host.stop().then(() => void server.close()))
  const url = `postgresql://owner@127.0.0.1:${(server.address() as AddressInfo).port}/plans?sslmode=require`
  expect(await refusal(url)).toMatch(/self.signed certificate.*Add sslrootcert=/)
})

test('a database that could not hold every script is refused', async ({ databaseUrl }) => {
  expect(await checkFitness(databaseUrl)).toBeGreaterThanOrEqual(14)
  const name = `${new URL(databaseUrl).pathname.slice(1)}_latin`
  await withConnection(databaseUrl, (client) =>
    client.query(`CREATE DATABASE ${name} TEMPLATE template0 ENCODING LATIN1`),
  )
  await expect(checkFitness(`${databaseUrl}_latin`)).rejects.toThrow('encoding is LATIN1')
})
