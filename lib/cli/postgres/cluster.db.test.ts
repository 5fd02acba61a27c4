import { chmodSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { poll } from '@/lib/cli/poll'
import { temporaryFolder } from '@/lib/cli/testing/temporary-folder'
import { withConnection } from '@/lib/server/core/database/administration'
import { startCluster } from './cluster'

async function start(folder: string) {
  const cluster = await startCluster({ folder, durable: false, say: () => {} })
  onTestFinished(cluster.stop)
  return cluster
}

const rows = async (url: string, sql: string) => (await withConnection(url, (client) => client.query(sql))).rows

test('serves on loopback only, to those with the password, from a folder that stays private', async () => {
  const folder = temporaryFolder()
  const { url } = await start(folder)
  expect(await rows(url, 'SHOW listen_addresses')).toEqual([{ listen_addresses: '127.0.0.1' }])
  await expect(rows(url.replace(/:\w+@/, ':wrong@'), 'SELECT 1')).rejects.toThrow('password authentication failed')
  expect(statSync(folder).mode & 0o777).toBe(0o700)
  expect(statSync(path.join(folder, 'postgres.password')).mode & 0o777).toBe(0o600)
})

test('recovers its data after a crash that left a pid file naming another process', async () => {
  const folder = temporaryFolder()
  chmodSync(folder, 0o755)
  const first = await start(folder)
  await rows(first.url, 'CREATE TABLE kept AS SELECT 7 AS n')
  const pidFile = path.join(folder, 'postgres/data/postmaster.pid')
  const recorded = readFileSync(pidFile, 'utf8')
  process.kill(Number.parseInt(recorded), 'SIGQUIT')
  await poll(() => !first.isRunning(), 30_000)
  writeFileSync(pidFile, recorded.replace(/^\d+/, String(process.pid)), { mode: 0o644 })

  expect(await rows((await start(folder)).url, 'SELECT n FROM kept')).toEqual([{ n: 7 }])
})

test('says so when the password file was lost', async () => {
  const folder = temporaryFolder()
  await (await start(folder)).stop()
  rmSync(path.join(folder, 'postgres.password'))
  await expect(start(folder)).rejects.toThrow('refused the password')
  expect(readdirSync(path.join(folder, 'postgres/data'))).not.toContain('postmaster.pid')
})
