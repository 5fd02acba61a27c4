import { existsSync, renameSync, statSync } from 'node:fs'
import path from 'node:path'
import { createOnce, isWritableFolder } from '@/lib/cli/files'
import { LaunchError } from '@/lib/cli/launch-error'
import { checkFitness } from '@/lib/cli/launcher/database-fitness'
import { prepareDataFolder } from '@/lib/cli/launcher/preflight'
import { loadSettings, type Settings } from '@/lib/cli/launcher/settings'
import { migrationsFolder } from '@/lib/cli/project-root'
import { readHeader } from '@/lib/server/backup/backup-file'
import { restoreBackup } from '@/lib/server/backup/restore-backup'
import { writeBackup } from '@/lib/server/backup/write-backup'
import { existingSecret, secretFile, withDatabase, withOwnDatabase } from './installation'
import { secretMismatch } from './secret-mismatch'

function timestamp(): string {
  return new Date().toISOString().replace(/[-:]|\.\d+/g, '')
}

export async function backUp(given = `groundplan-${timestamp()}.backup`): Promise<void> {
  const file = path.resolve(given)
  if (existsSync(file)) throw new LaunchError(`${file} exists, and a backup replaces nothing. Name a new file.`)
  if (!isWritableFolder(path.dirname(file)))
    throw new LaunchError(`${path.dirname(file)} is not a folder that this user can write to. Name a file in another.`)
  const settings = loadSettings()
  await withDatabase(settings, async (databaseUrl) => {
    const secret = existingSecret(settings)
    if (!secret) {
      throw new LaunchError(
        `A backup needs the secret, and there is none in ${settings.dataDir}. ` +
          'Set GROUNDPLAN_SECRET or GROUNDPLAN_DATA_DIR as you do for "groundplan start".',
      )
    }
    const rows = await writeBackup({ databaseUrl, secret, migrationsFolder, file })
    console.log(`Saved ${rows.toLocaleString('en')} records and the secret in ${file}.`)
    console.log('Whoever has this file can read every plan and every stored credential. Keep it safe.')
    // The plans are worth saving all the same, but a scheduled backup must not pass for a whole one.
    const mismatch = await secretMismatch(databaseUrl, secret)
    if (mismatch) throw new LaunchError(`${mismatch} Then back up again.`)
  })
}

function keepSecret(settings: Settings, secret: string): void {
  if (existingSecret(settings) === secret) return
  const file = secretFile(settings)
  if (existsSync(file)) {
    const aside = `${file}.before-${timestamp()}`
    renameSync(file, aside)
    console.log(`The secret that was in this folder is now in ${aside}.`)
  }
  createOnce(file, `${secret}\n`)
}

export async function restore(given: string): Promise<void> {
  const file = path.resolve(given)
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new LaunchError(`There is no file ${file}.`)
  const settings = loadSettings()
  const { secret, createdAt } = await readHeader(file)
  if (process.env.GROUNDPLAN_SECRET && process.env.GROUNDPLAN_SECRET !== secret) {
    throw new LaunchError(
      'GROUNDPLAN_SECRET is not the secret of this backup, so its credentials could not be read. ' +
        `Unset it and restore again; the right one is then in ${secretFile(settings)}.`,
    )
  }
  prepareDataFolder(settings.dataDir)
  const rows = await withOwnDatabase(settings, async (databaseUrl) => {
    await checkFitness(databaseUrl)
    return restoreBackup({ databaseUrl, migrationsFolder, file })
  })
  keepSecret(settings, secret)
  console.log(`Restored ${rows.toLocaleString('en')} records and the secret, as they were at ${createdAt}.`)
  console.log('Run "groundplan start" with the same settings.')
}
