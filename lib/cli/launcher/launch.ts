import path from 'node:path'
import { ensureBundle } from '@/bin/bundle.mjs'
import { buildProduct } from '@/lib/cli/build/build-product'
import { ensurePrismaClient } from '@/lib/cli/build/prisma-client'
import { NEXT, startChild, type Variables } from '@/lib/cli/child'
import { keptSecret } from '@/lib/cli/files'
import { LaunchError } from '@/lib/cli/launch-error'
import { migrationsFolder } from '@/lib/cli/project-root'
import { migrate } from '@/lib/server/database/migrate'
import { parseEnvironment } from '@/lib/server/environment'
import { checkDatabase, claimDataFolder, startEmbeddedDatabase } from './database'
import { runUntilStopped, type Lifetime } from './lifetime'
import { checkGit, checkPort, prepareDataFolder } from './preflight'
import { fetchSetupLink, waitUntilHealthy } from './readiness'
import { startService } from './service'
import { loadSettings, type Settings } from './settings'

async function provideDatabase({ databaseUrl, dataDir }: Settings, { fail, onStop }: Lifetime): Promise<string> {
  if (databaseUrl) {
    await checkDatabase(databaseUrl)
    return databaseUrl
  }
  const cluster = await startEmbeddedDatabase(dataDir)
  onStop(cluster.stop)
  setInterval(() => {
    if (cluster.isRunning()) return
    fail(
      new LaunchError(
        `The embedded database stopped. See why in ${path.join(dataDir, 'postgres.log')}, and start again.`,
      ),
    )
  }, 2000)
  return cluster.url
}

function childVariables(settings: Settings, databaseUrl: string): Variables {
  const variables = {
    DATABASE_URL: databaseUrl,
    GROUNDPLAN_DATA_DIR: settings.dataDir,
    GROUNDPLAN_SECRET: process.env.GROUNDPLAN_SECRET || keptSecret(path.join(settings.dataDir, 'secret')),
    GROUNDPLAN_URL: settings.publicUrl,
    GROUNDPLAN_LOCAL_ROOTS: settings.localRoots.join(path.delimiter),
  }
  // A wrong setting is refused here, once, and not by each child after the build.
  parseEnvironment({ ...process.env, ...variables })
  return variables
}

async function build(dev: boolean, signal: AbortSignal): Promise<Variables> {
  if (!dev) return { NODE_ENV: 'production', GROUNDPLAN_DEPLOYMENT_ID: await buildProduct(signal) }
  await ensurePrismaClient()
  await ensureBundle('server')
  return { NODE_ENV: 'development' }
}

async function startServices(
  dev: boolean,
  settings: Settings,
  variables: Variables,
  lifetime: Lifetime,
): Promise<void> {
  const address = ['--hostname', settings.host, '--port', String(settings.port)]
  const web = startService({
    name: 'web server',
    start: () => startChild([NEXT, dev ? 'dev' : 'start', ...address], variables),
    // Next waits for every response to end, and live streams never do.
    graceMs: 2000,
    onGiveUp: lifetime.fail,
  })
  const worker = startService({
    name: 'worker',
    start: () => startChild(['dist/worker.mjs'], variables),
    graceMs: 8000,
    onGiveUp: dev ? (error) => console.error(error.message) : lifetime.fail,
  })
  lifetime.onStop(() => Promise.all([web.stop(), worker.stop()]))
  if (dev) {
    const { watchWorker } = await import('./watch-worker')
    lifetime.onStop(await watchWorker(() => void worker.restart()))
  }
}

function announce(settings: Settings, setupLink: string | null): void {
  const storage = settings.databaseUrl ? 'Clones, indexes and any generated secret are' : 'Its data is'
  const invitation = setupLink
    ? `Open this one-time link to make the owner's account:\n\n  ${setupLink}`
    : `Open:\n\n  ${settings.publicUrl}`
  const notices = [`${storage} in ${settings.dataDir}.`, ...settings.notices].join('\n')
  console.log(`\nGroundplan is ready. Ctrl-C stops it.\n${notices}\n\n${invitation}\n`)
}

/** Starts everything, cheapest checks first, and runs until it is stopped. */
export function launch({ dev }: { dev: boolean }): Promise<never> {
  return runUntilStopped(async (lifetime) => {
    const { signal } = lifetime
    const settings = loadSettings()
    checkGit()
    prepareDataFolder(settings.dataDir)
    if (!settings.databaseUrl) lifetime.onStop(claimDataFolder(settings.dataDir))
    await checkPort(settings.host, settings.port)

    const databaseUrl = await provideDatabase(settings, lifetime)
    const variables = { ...childVariables(settings, databaseUrl), ...(await build(dev, signal)) }
    signal.throwIfAborted()
    await migrate(databaseUrl, migrationsFolder)
    // The build may have taken minutes, and another program's answer must not pass for ours.
    await checkPort(settings.host, settings.port)
    signal.throwIfAborted()

    await startServices(dev, settings, variables, lifetime)
    const [setupLink] = await Promise.all([
      fetchSetupLink(variables, signal),
      waitUntilHealthy(settings.localUrl, signal),
    ])
    announce(settings, setupLink)
  })
}
