import path from 'node:path'
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import type { Variables } from '@/lib/cli/child'
import { LaunchError } from '@/lib/cli/launch-error'
import type { Account } from './account'
import { installedFolders, installPrograms, type ProgramSearch } from './install'

export const OLDEST_MAJOR = 14

export interface Programs {
  folder: string
  major: number
}

/** Runs the server as its account, because root's own copy may lie where that account cannot reach it. */
function inspect(folder: string, account: Account): Programs | undefined {
  if (!existsSync(path.join(folder, 'initdb'))) return undefined
  const result = spawnSync(path.join(folder, 'postgres'), ['--version'], { ...account, cwd: '/', encoding: 'utf8' })
  const major = result.status === 0 ? /\(PostgreSQL\) (\d+)/.exec(result.stdout)?.[1] : undefined
  return major ? { folder, major: Number(major) } : undefined
}

function versionedFolders(parent: string, name: RegExp): string[] {
  if (!existsSync(parent)) return []
  return readdirSync(parent)
    .filter((entry) => name.test(entry))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((entry) => path.join(parent, entry, 'bin'))
}

function* machineFolders(variables: Variables): Generator<string> {
  yield* (variables.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder))
  const configured = spawnSync('pg_config', ['--bindir'], { encoding: 'utf8', env: { ...process.env, ...variables } })
  if (configured.status === 0) yield configured.stdout.trim()
  yield* versionedFolders('/usr/lib/postgresql', /^\d+$/)
  yield* versionedFolders('/usr', /^pgsql-\d+$/)
  for (const homebrew of ['/opt/homebrew/opt', '/usr/local/opt', '/home/linuxbrew/.linuxbrew/opt']) {
    yield* versionedFolders(homebrew, /^postgresql(@\d+)?$/)
  }
}

function fits(programs: Programs, major: number | undefined): boolean {
  return major === undefined ? programs.major >= OLDEST_MAJOR : programs.major === major
}

function fromSetting(folder: string, { account, major }: ProgramSearch): Programs {
  const programs = inspect(path.resolve(folder), account)
  if (programs && fits(programs, major)) return programs
  const needed = major === undefined ? `${OLDEST_MAJOR} or later` : `${major}, which made the database`
  const found = programs ? `PostgreSQL ${programs.major}` : 'no "postgres" and "initdb" that can be run'
  throw new LaunchError(
    `GROUNDPLAN_POSTGRES_BIN is ${folder}, which holds ${found}. Your data was not touched. ` +
      `Point it at the programs of PostgreSQL ${needed}, or unset it.`,
  )
}

/** The server's programs that are here already: from the setting, else from the machine, else from an earlier start. */
export function presentPrograms(search: ProgramSearch): Programs | undefined {
  const { account, major, variables } = search
  if (variables.GROUNDPLAN_POSTGRES_BIN) return fromSetting(variables.GROUNDPLAN_POSTGRES_BIN, search)

  for (const folders of [machineFolders(variables), installedFolders(variables)]) {
    for (const folder of folders) {
      const programs = inspect(folder, account)
      if (programs && fits(programs, major)) return programs
    }
  }
  return undefined
}

/** The programs that are here, else ones installed for Groundplan alone. */
export async function findPrograms(search: ProgramSearch): Promise<Programs> {
  const { account, major } = search
  const present = presentPrograms(search)
  if (present) return present
  const folder = await installPrograms(search)
  const programs = folder && inspect(folder, account)
  if (programs && fits(programs, major)) return programs
  throw new LaunchError(
    major === undefined
      ? `PostgreSQL was not found and could not be installed. Install version ${OLDEST_MAJOR} or later, or set DATABASE_URL.`
      : `The database was made by PostgreSQL ${major}, and no other version can open it. Your data was not touched. ` +
          `Install PostgreSQL ${major}, or set GROUNDPLAN_POSTGRES_BIN to the folder that holds its programs.`,
  )
}
