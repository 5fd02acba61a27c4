import { once } from 'node:events'
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { expect } from '@playwright/test'
import { freePort } from '@/lib/cli/ports'
import { processIdentity } from '@/lib/cli/process-lock'
import { withConnection } from '@/lib/server/core/database/administration'
import { descendants } from './harness/processes'
import type { Product } from './harness/product'
import { launcherTest as test } from './harness/test'
import { expectIcons } from './steps/icons'

const alive = (processes: { pid: number }[]) => processes.filter(({ pid }) => processIdentity(pid))
const workerOf = (product: Product) =>
  descendants(product.launcher?.pid).find(({ command }) => command.includes('worker.mjs'))?.pid
const sql = async (product: Product, text: string) =>
  (await withConnection(product.database.url, (client) => client.query(text))).rows
const health = async (product: Product) => {
  const response = await fetch(`${product.url}/api/health`)
  return { status: response.status, ...(await response.json()) }
}
const HEALTHY = { status: 200, ready: true, database: 'ready', worker: 'ready' }

async function refusal(product: Product) {
  product.spawn()
  expect(await product.exitCode()).toBe(1)
  expect(product.output).not.toMatch(/^\s+at /m)
  return product.output
}

test('Ctrl-C stops everything, and the next start finds it as it was without building', async ({
  createProduct,
  page,
}) => {
  const product = await createProduct()
  await product.start()
  expect(await health(product)).toEqual(HEALTHY)
  expect(product.setupLink).toContain(`${product.url}/`)
  await expectIcons(page, product.url)
  await page.close()
  const secretFile = path.join(product.dataDir, 'secret')
  const secret = readFileSync(secretFile, 'utf8')
  expect(statSync(secretFile).mode & 0o777).toBe(0o600)
  await sql(product, `INSERT INTO "Workspace" (id, slug, name) VALUES ('1', 'kept', 'Kept')`)
  const processes = descendants(product.launcher?.pid)
  expect(processes.map(({ pid }) => pid)).toEqual(expect.arrayContaining([product.database.pid, workerOf(product)]))

  product.launcher?.kill('SIGINT')
  expect(await product.stop('SIGINT')).toBe(0)
  expect(alive(processes)).toEqual([])

  await product.start()
  expect(product.output).not.toContain('Building')
  expect(await sql(product, 'SELECT name FROM "Workspace"')).toEqual([{ name: 'Kept' }])
  expect(readFileSync(secretFile, 'utf8')).toBe(secret)
  expect(product.log).not.toContain(secret.trim())
  expect(await product.stop('SIGTERM')).toBe(0)
})

test('a killed launcher takes its web server and worker along, and its database is adopted', async ({
  createProduct,
}) => {
  const product = await createProduct()
  await product.start()
  const database = product.database.pid
  const ofDatabase = [database, ...descendants(database).map(({ pid }) => pid)]
  const services = descendants(product.launcher?.pid).filter(
    ({ pid, parent }) => ![pid, parent].some((id) => ofDatabase.includes(id)),
  )
  expect(services.length).toBeGreaterThanOrEqual(2)

  await product.stop('SIGKILL')
  await expect.poll(() => alive(services)).toEqual([])

  await product.start()
  expect(product.output).toContain('Taking over the database')
  expect(product.database.pid).toBe(database)
  expect(await health(product)).toEqual(HEALTHY)
  await product.stop()
  expect(alive([{ pid: database }])).toEqual([])
})

test('a second launcher is refused the same data folder, but can share the database by URL', async ({
  createProduct,
}) => {
  const first = await createProduct()
  await first.start()
  const rival = await createProduct({ GROUNDPLAN_DATA_DIR: first.dataDir })
  expect(await refusal(rival)).toContain(`already running on ${first.dataDir}, as process ${first.launcher?.pid}`)

  const second = await createProduct({ DATABASE_URL: first.database.url })
  await second.start()
  await expect.poll(() => sql(first, 'SELECT id FROM "WorkerHeartbeat"')).toHaveLength(2)
  await second.stop()
  expect(await sql(first, 'SELECT id FROM "WorkerHeartbeat"')).toHaveLength(1)
  expect(await health(first)).toEqual(HEALTHY)
})

test('a silent worker fails the health check, a dead one is replaced, and a dead database ends it all', async ({
  createProduct,
}) => {
  const product = await createProduct()
  await product.start()
  const worker = workerOf(product)!
  process.kill(worker, 'SIGSTOP')
  await expect
    .poll(() => sql(product, 'DELETE FROM "WorkerHeartbeat"').then(() => health(product)))
    .toEqual({ status: 503, ready: false, database: 'ready', worker: 'not running' })

  process.kill(worker, 'SIGKILL')
  await expect.poll(() => health(product)).toEqual(HEALTHY)
  expect(product.output).toContain('The worker stopped (SIGKILL). Starting it again.')

  process.kill(product.database.pid, 'SIGINT')
  expect(await product.exitCode()).toBe(1)
  expect(product.output).toContain('The embedded database stopped.')
})

test('a busy port is named, with another to try', async ({ createProduct }) => {
  const port = await freePort()
  const occupant = net.createServer().listen(port, '127.0.0.1')
  await once(occupant, 'listening')
  try {
    const output = await refusal(await createProduct({ PORT: String(port) }))
    expect(output).toContain(`Port ${port} is in use.`)
    expect(output).toContain(`PORT=${port + 1} npm start`)
  } finally {
    occupant.close()
  }
})

test('wrong settings are refused by name', async ({ createProduct }) => {
  expect(await refusal(await createProduct({ PORT: 'eighty' }))).toContain('PORT is "eighty", which is not a port.')
  expect(await refusal(await createProduct({ GROUNDPLAN_SECRET: 'short' }))).toContain(
    'GROUNDPLAN_SECRET: must be at least 32 characters',
  )
})

test('a missing git is named, with where to get it', async ({ createProduct }, testInfo) => {
  mkdirSync(testInfo.outputPath('empty'))
  const output = await refusal(await createProduct({ PATH: testInfo.outputPath('empty') }))
  expect(output).toContain('git was not found on the PATH. Install it')
})

test('an unreachable database is named without its password', async ({ createProduct }) => {
  const address = `127.0.0.1:${await freePort()}/plans`
  const output = await refusal(await createProduct({ DATABASE_URL: `postgresql://owner:hunter2@${address}` }))
  expect(output).toContain(`cannot connect to the database at ${address}`)
  expect(output).toContain('Check that it is running')
  expect(output).not.toContain('hunter2')
})

test('a data folder that cannot be written is named', async ({ createProduct }, testInfo) => {
  writeFileSync(testInfo.outputPath('file'), '')
  const folder = testInfo.outputPath('file', 'data')
  const output = await refusal(await createProduct({ GROUNDPLAN_DATA_DIR: folder }))
  expect(output).toContain(`cannot write to its data folder, ${folder}`)
  expect(output).toContain('set GROUNDPLAN_DATA_DIR')
})
