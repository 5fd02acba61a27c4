import path from 'node:path'
import { readIfPresent } from '@/lib/cli/files'
import { LaunchError } from '@/lib/cli/launch-error'
import { checkDatabase, claimDataFolder, EMBEDDED_DATABASE, startEmbeddedDatabase } from '@/lib/cli/launcher/database'
import type { Settings } from '@/lib/cli/launcher/settings'
import { clusterVersion, runningClusterUrl } from '@/lib/cli/postgres/cluster'
import { ensureDatabase } from '@/lib/server/core/database/administration'

export function secretFile({ dataDir }: Settings): string {
  return path.join(dataDir, 'secret')
}

/** The secret that a start would use, unless it would have to make one. */
export function existingSecret(settings: Settings): string | undefined {
  return process.env.GROUNDPLAN_SECRET || readIfPresent(secretFile(settings))?.trim()
}

/** Works on the database with no launcher beside it. The embedded one runs for just that long. */
export async function withOwnDatabase<T>(settings: Settings, work: (databaseUrl: string) => Promise<T>): Promise<T> {
  if (settings.databaseUrl) {
    await checkDatabase(settings.databaseUrl)
    return work(settings.databaseUrl)
  }
  const release = claimDataFolder(settings.dataDir)
  try {
    const cluster = await startEmbeddedDatabase(settings.dataDir)
    try {
      return await work(cluster.url)
    } finally {
      await cluster.stop()
    }
  } finally {
    release()
  }
}

/** Works on the database of an installation that has been started before, whether or not it is running now. */
export async function withDatabase<T>(settings: Settings, work: (databaseUrl: string) => Promise<T>): Promise<T> {
  if (settings.databaseUrl) return withOwnDatabase(settings, work)
  if (clusterVersion(settings.dataDir) === undefined) {
    throw new LaunchError(
      `There is no database in ${settings.dataDir}. Set GROUNDPLAN_DATA_DIR or DATABASE_URL as you do for "groundplan start".`,
    )
  }
  const running = await runningClusterUrl(settings.dataDir)
  return running ? work(await ensureDatabase(running, EMBEDDED_DATABASE)) : withOwnDatabase(settings, work)
}
