import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { signedInAt } from '@/bench/cluster/plan-page'
import { seedWorkspace } from '@/bench/cluster/seed'
import { callAction } from '@/bench/cluster/server-action'
import { Product } from '@/e2e/harness/product'
import { poll } from '@/lib/cli/poll'
import type { Fetcher } from '@/lib/client/live/hold-stream'
import type { Result } from '@/lib/engine/refusal'
import { makeShop } from '@/lib/grounding/testing/shop'
import type { TestRepository } from '@/lib/repo/testing/make-repository'
import { openDatabase, type Database } from '@/lib/server/core/database/client'
import { restartSync } from '@/lib/server/repositories/request-sync'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import type { MemoryCap } from './memory-cap'

const PATIENCE_MS = 120_000

/** The product under its cap, with a member, a token and a repository. */
export interface Site {
  db: Database
  product: Product
  cap: MemoryCap
  workspace: string
  shop: TestRepository
  repositoryId: string
  browser: Fetcher
  token: string
}

export async function until<Value>(ask: () => Promise<Value | false | null | undefined>): Promise<Value> {
  const answer = await poll(async () => (await ask()) ?? false, PATIENCE_MS)
  if (answer === undefined) throw new Error(`No answer came in ${PATIENCE_MS / 1000} s.`)
  return answer
}

export async function workerIsDone({ db }: Pick<Site, 'db'>): Promise<void> {
  await until(async () => (await db.$queryRaw<unknown[]>`SELECT 1 FROM graphile_worker.jobs LIMIT 1`).length === 0)
}

export async function startSite(cap: MemoryCap, onStop: (step: () => unknown) => void): Promise<Site> {
  const shop = await makeShop()
  onStop(() => shop.dispose())
  const product = await Product.create({ GROUNDPLAN_FETCH_MINUTES: '0' })
  onStop(() => product.dispose())
  const starting = product.start()
  // Node has not finished starting, so the launcher has no children yet.
  if (product.launcher?.pid) cap.admit(product.launcher.pid)
  await starting
  // It detaches itself from the launcher, where sampling would miss it.
  cap.admit(product.database.pid)
  const db = openDatabase(product.database.url)
  onStop(() => db.$disconnect())

  const secret = readFileSync(path.join(product.dataDir, 'secret'), 'utf8').trim()
  const { slug: workspace, repositoryId, members } = await seedWorkspace({ db, secret, instances: [product] }, 2)
  const [owner] = members
  if (!owner) throw new Error('The workspace has no owner.')
  await db.repository.update({ where: { id: repositoryId }, data: { location: shop.dir, headCommit: null } })
  await restartSync(db, repositoryId)
  await workerIsDone({ db })
  const token = (await makeToken(db, owner, workspace)).secret
  return { db, product, cap, workspace, shop, repositoryId, token, browser: signedInAt(product.url, owner.cookie) }
}

export class Refusal extends Error {}

/** The message if the work is refused, or null. */
export async function refusalOf(work: Promise<unknown>): Promise<string | null> {
  try {
    await work
    return null
  } catch (error) {
    if (error instanceof Refusal) return error.message
    throw error
  }
}

const PAGES: Record<string, string> = {
  startImportAction: 'import',
  importPlanAction: 'import',
  startTextCheckAction: 'check',
  connectRepositoryAction: 'settings/repositories/connect',
  fetchRepositoryAction: 'settings/repositories',
  createPlanAction: 'new',
}

export async function act<Value>(site: Site, name: string, input: object): Promise<Value> {
  const fetcher: Fetcher = async (page, init) => {
    const response = await site.browser(page, init)
    if (response.status === 413) throw new Refusal(await response.text())
    return response
  }
  const page = `/w/${site.workspace}/${PAGES[name] ?? 'plans/2024-01-01-001'}`
  const result = (await callAction(fetcher, page, name, input)) as Result<Value>
  if (!result.ok) throw new Refusal(result.refusal.message)
  return result.value
}

function request({ product, token }: Site, method: string, route: string, body: object): Promise<Response> {
  const accepted = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' }
  const headers = { ...accepted, Authorization: `Bearer ${token}` }
  return fetch(product.url + route, { method, headers, body: JSON.stringify(body) })
}

export async function rest(site: Site, method: string, route: string, body: object): Promise<void> {
  const response = await request(site, method, `/api/v1${route}`, body)
  const answer = (await response.json()) as { error?: { message: string } }
  if (answer.error) throw new Refusal(answer.error.message)
}

interface McpAnswer {
  error?: { message: string }
  result?: { isError?: boolean; content: { text: string }[] }
}

export async function mcp(site: Site, name: string, input: object): Promise<void> {
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } }
  const body = await (await request(site, 'POST', '/api/mcp', call)).text()
  const { error, result } = JSON.parse(/^data: (.*)/m.exec(body)?.[1] ?? body) as McpAnswer
  if (error ?? result?.isError) throw new Refusal(error?.message ?? result?.content[0]?.text)
}

/** Runs `groundplan` under the same cap, beside the running product. */
export async function commandLine({ product, cap }: Site, ...args: string[]): Promise<void> {
  const env = { ...process.env, GROUNDPLAN_DATA_DIR: product.dataDir }
  const child = spawn(process.execPath, [product.command, ...args], { env, stdio: ['ignore', 'ignore', 'pipe'] })
  if (child.pid) cap.admit(child.pid)
  const [complaint] = await Promise.all([text(child.stderr), once(child, 'close')])
  if (child.signalCode) throw new Error(`It was ended by ${child.signalCode}.`)
  // An audit that finds errors in a plan has read it, and exits with 1 without a complaint.
  if (child.exitCode !== 0 && complaint !== '') throw new Refusal(complaint.trim())
}
