import { randomBytes } from 'node:crypto'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import type { ServerResponse } from 'node:http'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import type { Cluster } from '@/bench/cluster/cluster'
import { descendants } from '@/e2e/harness/processes'
import { Product } from '@/e2e/harness/product'
import { poll } from '@/lib/cli/poll'
import { startCluster as startPostgres } from '@/lib/cli/postgres/cluster'
import { processIdentity } from '@/lib/cli/process-lock'
import { makeShop } from '@/lib/grounding/testing/shop'
import { startHttpsHost } from '@/lib/repo/remote/testing/https-host'
import { openDatabase } from '@/lib/server/core/database/client'
import { requestSync } from '@/lib/server/repositories/request-sync'
import type { History } from './history'
import { startRelay } from './relay'

export const FAULT_KINDS = ['kill web', 'kill worker', 'kill postgres', 'cut connections', 'stall git'] as const
export type FaultKind = (typeof FAULT_KINDS)[number]

const STALL_MS = 4_000
const WEB_SERVERS = 2

export interface Site extends Omit<Cluster, 'stop'> {
  remoteUrl: string
  worker: Product
  /** `chance` is from 0 up to 1, and picks among the web servers. */
  inflict: (kind: FaultKind, chance: number) => Promise<void>
  /** Starts again any launcher that gave up, as a service manager would. */
  revive: () => Promise<void>
  /** Reads the plans' branches in the git host's own folder. */
  readBranches: () => Promise<History['branches']>
}

function killAll(pids: number[]): void {
  for (const pid of pids) {
    try {
      process.kill(pid, 'SIGKILL')
    } catch {
      // It ended with its parent.
    }
  }
}

async function killService({ launcher }: Product): Promise<void> {
  const services = await poll(() => {
    const children = descendants(launcher?.pid).filter(({ parent }) => parent === launcher?.pid)
    return children.length > 0 && children
  }, 30_000)
  if (!services) throw new Error('A launcher has no process to kill.')
  killAll(services.map(({ pid }) => pid))
}

/** Two web servers, a worker, a durable PostgreSQL and a git host, each of which can be made to fail. */
export async function startSite(onStop: (step: () => unknown) => void): Promise<Site> {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'groundplan-faults-'))
  onStop(() => rmSync(folder, { recursive: true, force: true }))
  const options = { folder, durable: true, say: console.error }
  let postgres = await startPostgres(options)
  onStop(() => postgres.stop())
  const relay = await startRelay(() => Number(new URL(postgres.url).port))
  onStop(relay.stop)
  const databaseUrl = Object.assign(new URL(postgres.url), { port: relay.port }).href
  const db = openDatabase(databaseUrl)
  onStop(() => db.$disconnect())

  const [shop, host] = [await makeShop(), await startHttpsHost()]
  onStop(() => shop.dispose())
  onStop(() => host.stop())
  await shop.git('config', 'http.receivepack', 'true')
  const remoteUrl = host.serve('shop', shop.dir)

  const secret = randomBytes(32).toString('hex')
  async function launcherOf(part: string): Promise<Product> {
    const product = await Product.create({
      DATABASE_URL: databaseUrl,
      GROUNDPLAN_SECRET: secret,
      GROUNDPLAN_INTERNAL_HOSTS: '127.0.0.1',
      GROUNDPLAN_GIT_CA_FILE: host.caFile,
      GROUNDPLAN_TIME_LIMIT_FACTOR: '5',
    })
    onStop(() => product.dispose())
    product.flags = ['--only', part]
    return product
  }
  const instances: Cluster['instances'] = [await launcherOf('web')]
  while (instances.length < WEB_SERVERS) instances.push(await launcherOf('web'))
  const worker = await launcherOf('worker')
  async function revive(): Promise<void> {
    await Promise.all([...instances, worker].filter(({ running }) => !running).map((product) => product.start()))
  }
  // All at once, on a database with no tables yet.
  await revive()

  const faults: Record<FaultKind, (chance: number) => Promise<void> | void> = {
    'kill web': (chance) => killService(instances[Math.floor(chance * instances.length)] ?? instances[0]),
    'kill worker': () => killService(worker),
    'cut connections': relay.cut,
    async 'kill postgres'() {
      const server = Number.parseInt(readFileSync(path.join(folder, 'postgres/data/postmaster.pid'), 'utf8'))
      const pids = [server, ...descendants(server).map(({ pid }) => pid)]
      killAll(pids)
      await poll(() => !pids.some((pid) => processIdentity(pid)), 30_000)
      // A session that began just after the list was made holds the old server's memory for a moment.
      const started = await poll(() => startPostgres(options).catch(() => false as const), 60_000)
      if (!started) throw new Error('PostgreSQL did not start again.')
      postgres = started
    },
    async 'stall git'() {
      const held: ServerResponse[] = []
      host.answer('shop', (_request, response) => held.push(response))
      const fetchAll = (): Promise<boolean> =>
        db.$transaction(async (tx) => {
          for (const { id } of await tx.repository.findMany()) await requestSync(tx, id)
          return true
        })
      await poll(() => fetchAll().catch(() => false), 30_000)
      await delay(STALL_MS)
      host.serve('shop', shop.dir)
      for (const response of held) response.destroy()
    },
  }
  async function readBranches(): Promise<History['branches']> {
    const branches: History['branches'] = new Map()
    const listed = await shop.git('for-each-ref', '--format=%(objectname) %(refname:short)', 'refs/heads/groundplan')
    for (const [, commit = '', name = ''] of listed.matchAll(/^(\w+) (.+)$/gm)) {
      const checklist = await shop.git('show', `${commit}:docs/tasks/${path.basename(name)}/index.md`).catch(() => '')
      branches.set(name, { commit, checklist })
    }
    return branches
  }
  return {
    instances,
    db,
    secret,
    remoteUrl,
    worker,
    revive,
    readBranches,
    inflict: async (kind, chance) => faults[kind](chance),
  }
}
