import path from 'node:path'
import { ensureBundle, isInstalledPackage } from '@/bin/bundle.mjs'
import { buildProduct } from '@/lib/cli/build/build-product'
import { ensurePrismaClient } from '@/lib/cli/build/prisma-client'
import type { Variables } from '@/lib/cli/child'
import { keptSecret } from '@/lib/cli/files'
import { LaunchError } from '@/lib/cli/launch-error'
import { existingSecret, secretFile } from '@/lib/cli/operator/installation'
import { migrationsFolder } from '@/lib/cli/project-root'
import { migrate } from '@/lib/server/core/database/migrate'
import { parseEnvironment } from '@/lib/server/core/environment'
import { checkDatabase, claimDataFolder, startEmbeddedDatabase } from './database'
import { checkFitness } from './database-fitness'
import { runUntilStopped, type Lifetime } from './lifetime'
import { startWeb, startWorker } from './parts'
import { checkGit, checkPort, prepareDataFolder } from './preflight'
import { fetchSetupLink, waitUntilHealthy } from './readiness'
import { loadSettings, type Settings } from './settings'

export interface LaunchOptions {
  dev: boolean
  /** Runs this part alone, with the other one elsewhere on the same database. */
  only?: 'web' | 'worker'
}

async function provideDatabase({ databaseUrl, dataDir }: Settings, { fail, onStop }: Lifetime): Promise<string> {
  if (databaseUrl) {
    await checkDatabase(databaseUrl)
    await checkFitness(databaseUrl)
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

export function childVariables(settings: Settings, databaseUrl: string): Variables {
  const variables = {
    DATABASE_URL: databaseUrl,
    GROUNDPLAN_DATA_DIR: settings.dataDir,
    GROUNDPLAN_SECRET: process.env.GROUNDPLAN_SECRET || keptSecret(secretFile(settings)),
    GROUNDPLAN_URL: settings.publicUrl,
    GROUNDPLAN_LOCAL_ROOTS: settings.localRoots.join(path.delimiter),
    GROUNDPLAN_OPERATOR_ROOTS: settings.operatorRoots.join(path.delimiter),
    GROUNDPLAN_OFFERED_REPOSITORY: settings.offeredRepository,
  }
  // A wrong setting is refused here, once, and not by each child after the build.
  parseEnvironment({ ...process.env, ...variables })
  return variables
}

export async function build({ dev, only }: LaunchOptions, signal: AbortSignal): Promise<Variables> {
  if (dev && isInstalledPackage) throw new LaunchError('--dev needs the sources. Run it in a clone of Groundplan.')
  if (isInstalledPackage || (!dev && only !== 'worker'))
    return { NODE_ENV: 'production', GROUNDPLAN_DEPLOYMENT_ID: await buildProduct(signal) }
  await ensurePrismaClient()
  await ensureBundle('server')
  return { NODE_ENV: dev ? 'development' : 'production' }
}

function announce(settings: Settings, setupLink: string | null): void {
  const storage = settings.databaseUrl ? 'Clones, indexes and any generated secret are' : 'Its data is'
  const invitation = setupLink
    ? `Open this one-time link to make the owner's account:\n\n  ${setupLink}`
    : `Open:\n\n  ${settings.publicUrl}`
  const notices = [`${storage} in ${settings.dataDir}.`, ...settings.notices].join('\n')
  console.log(`\nGroundplan is ready. Ctrl-C stops it.\n${notices}\n\n${invitation}\n`)
}

function checkApart(settings: Settings): void {
  if (settings.databaseUrl && existingSecret(settings)) return
  throw new LaunchError(
    'Parts that run apart must share a database and a secret. Give each the same DATABASE_URL and GROUNDPLAN_SECRET.',
  )
}

/** Starts everything, cheapest checks first, and runs until it is stopped. */
export function launch(options: LaunchOptions): Promise<never> {
  return runUntilStopped(async (lifetime) => {
    const { signal } = lifetime
    const { dev, only } = options
    const settings = loadSettings()
    if (only) checkApart(settings)
    checkGit()
    prepareDataFolder(settings.dataDir)
    if (!settings.databaseUrl) lifetime.onStop(claimDataFolder(settings.dataDir))
    if (only !== 'worker') await checkPort(settings.host, settings.port)

    const databaseUrl = await provideDatabase(settings, lifetime)
    const variables = { ...childVariables(settings, databaseUrl), ...(await build(options, signal)) }
    signal.throwIfAborted()
    await migrate(databaseUrl, migrationsFolder)
    // The build may have taken minutes, and another program's answer must not pass for ours.
    if (only !== 'worker') await checkPort(settings.host, settings.port)
    signal.throwIfAborted()

    const services = [
      only !== 'worker' && startWeb(dev, settings, variables, lifetime),
      only !== 'web' && (await startWorker(dev, variables, lifetime)),
    ].filter((service) => service !== false)
    lifetime.onStop(() => Promise.all(services.map((service) => service.stop())))
    if (only === 'worker') {
      console.log('The worker has started. Ctrl-C stops it.')
      return
    }

    const [setupLink] = await Promise.all([
      fetchSetupLink(variables, signal),
      waitUntilHealthy(settings.localUrl, { withWorker: only !== 'web' }, signal),
    ])
    announce(settings, setupLink)
  })
}
