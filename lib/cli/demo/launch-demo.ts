import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { startChild } from '@/lib/cli/child'
import { LaunchError } from '@/lib/cli/launch-error'
import { build, childVariables } from '@/lib/cli/launcher/launch'
import { runUntilStopped } from '@/lib/cli/launcher/lifetime'
import { startWeb, startWorker } from '@/lib/cli/launcher/parts'
import { checkGit } from '@/lib/cli/launcher/preflight'
import { readSettings, type Settings } from '@/lib/cli/launcher/settings'
import { freePort, tryListening } from '@/lib/cli/ports'
import { runningClusterUrl, startCluster } from '@/lib/cli/postgres/cluster'
import { tryLock } from '@/lib/cli/process-lock'
import { migrationsFolder } from '@/lib/cli/project-root'
import { loadSettingsFile } from '@/lib/cli/settings-file'
import { migrate } from '@/lib/server/core/database/migrate'
import { SETTING_NAMES } from '@/lib/server/core/environment'

const PREFIX = 'groundplan-demo-'
const LOCK = 'demo.lock'
const HOST = '127.0.0.1'
/** These say how the machine is, and lead to none of the operator's data or services. */
const KEPT_SETTINGS = ['GROUNDPLAN_TIME_LIMIT_FACTOR', 'GROUNDPLAN_LOG_LEVEL']

const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })

/** A demo that was killed could neither stop its database nor remove its folder. */
async function clearKilledDemos(): Promise<void> {
  for (const name of readdirSync(os.tmpdir()).filter((each) => each.startsWith(PREFIX))) {
    const folder = path.join(os.tmpdir(), name)
    const found = lstatSync(folder, { throwIfNoEntry: false })
    const isOwn = found?.isDirectory() && found.uid === process.getuid?.() && existsSync(path.join(folder, LOCK))
    if (!isOwn || !('release' in tryLock(path.join(folder, LOCK)))) continue
    const data = path.join(folder, 'data')
    if (await runningClusterUrl(data))
      await (await startCluster({ folder: data, durable: false, say: () => undefined })).stop()
    remove(folder)
  }
}

async function portFor(asked: string | undefined): Promise<number> {
  if (asked === undefined) return freePort()
  if (!/^\d+$/.test(asked)) throw new LaunchError(`"${asked}" is not a port. Give a whole number, such as 3000.`)
  return tryListening(HOST, Number(asked)).catch(() => {
    throw new LaunchError(`The demo cannot serve on port ${asked}. Choose another, or leave --port out.`)
  })
}

function demoSettings(folder: string, port: number): Settings {
  // Empty rather than absent, or the web server would fill them in from a .env file.
  for (const name of SETTING_NAMES) if (!KEPT_SETTINGS.includes(name)) process.env[name] = ''
  process.env.GROUNDPLAN_LOG_LEVEL ||= 'error'
  // Its checks run while everything else starts. On a repository this small, starting a thread costs more than they do.
  process.env.GROUNDPLAN_TIME_LIMIT_FACTOR ||= '5'
  process.env.GROUNDPLAN_CONCURRENT_JOBS = '2'
  const variables = { HOST, PORT: String(port), GROUNDPLAN_DATA_DIR: 'data', GROUNDPLAN_LOCAL_ROOTS: 'repositories' }
  return readSettings({ variables, home: folder, startedIn: folder, platform: process.platform })
}

/** Runs the whole product in a temporary folder, and beside it the script that fills its workspace. */
export function launchDemo(options: { port?: string }): Promise<never> {
  return runUntilStopped(async (lifetime) => {
    const { signal, onStop, fail } = lifetime
    checkGit()
    loadSettingsFile()
    const port = await portFor(options.port)
    console.log('Setting up the demo. Wait for the link that signs you in.')
    await clearKilledDemos()
    const folder = mkdtempSync(path.join(realpathSync(os.tmpdir()), PREFIX))
    onStop(() => remove(folder))
    tryLock(path.join(folder, LOCK))
    const settings = demoSettings(folder, port)
    for (const each of [settings.dataDir, ...settings.localRoots]) mkdirSync(each)

    const built = await build({ dev: false }, signal)
    const cluster = await startCluster({ folder: settings.dataDir, durable: false, say: console.log })
    onStop(cluster.stop)
    await migrate(cluster.url, migrationsFolder)
    signal.throwIfAborted()

    const variables = { ...childVariables(settings, cluster.url), ...built }
    const services = [await startWorker(false, variables, lifetime), startWeb(false, settings, variables, lifetime)]
    onStop(() => Promise.all(services.map((service) => service.stop())))
    const script = startChild(['dist/demo.mjs'], variables)
    onStop(() => script.stop(1000))
    void script.ended.then(() => fail(new LaunchError('The demo could not go on. The lines above say why.')))
  })
}
