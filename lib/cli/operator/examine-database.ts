import type pg from 'pg'
import { checkFitness } from '@/lib/cli/launcher/database-fitness'
import type { Settings } from '@/lib/cli/launcher/settings'
import { serverAccount } from '@/lib/cli/postgres/account'
import { clusterVersion } from '@/lib/cli/postgres/cluster'
import { OLDEST_MAJOR, presentPrograms } from '@/lib/cli/postgres/programs'
import { migrationsFolder } from '@/lib/cli/project-root'
import { withConnection } from '@/lib/server/core/database/administration'
import { pendingMigrations, readLedger, readMigrations } from '@/lib/server/core/database/migrate'
import { examine, fine, problem, warning, type CheckResult, type Outcome } from './check-result'
import { existingSecret, withDatabase } from './installation'
import { secretMismatch } from './secret-mismatch'

function lookAtPrograms(major: number | undefined): Outcome {
  const programs = presentPrograms({ account: serverAccount(), major, variables: process.env, say: console.log })
  if (programs) return fine(`PostgreSQL ${programs.major}, in ${programs.folder}.`)
  return warning(
    `This machine has no PostgreSQL ${major ?? `${OLDEST_MAJOR} or later`}. A start will try to install it.`,
  )
}

async function lookAtServer(client: pg.Client, databaseUrl: string): Promise<Outcome> {
  const major = await checkFitness(databaseUrl)
  const ledger = await readLedger(client)
  const others =
    ledger.length > 0
      ? null
      : await client.query("SELECT FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'")
  if (others?.rowCount) return warning('The database holds another program’s tables. Give Groundplan one of its own.')
  const due = pendingMigrations(readMigrations(migrationsFolder), ledger).length
  const tables = due === 0 ? 'are up to date' : `will be ${ledger.length > 0 ? 'migrated' : 'made'} at the next start`
  return fine(`PostgreSQL ${major} answers, and the tables ${tables}.`)
}

async function lookAtSecret(settings: Settings, databaseUrl: string): Promise<Outcome> {
  const secret = existingSecret(settings)
  if (secret) {
    const mismatch = await secretMismatch(databaseUrl, secret)
    return mismatch ? problem(mismatch) : fine('The secret is set.')
  }
  return problem(
    `The database is in use, but its secret is neither in GROUNDPLAN_SECRET nor in ${settings.dataDir}. ` +
      'With a new one, everyone must sign in again and stored credentials cannot be read.',
  )
}

async function lookAtRepositories(client: pg.Client): Promise<Outcome> {
  const { rows } = await client.query<{ name: string; error: string }>(
    'SELECT name, error FROM "Repository" WHERE error IS NOT NULL ORDER BY name',
  )
  if (rows.length === 0) return fine('No fetch has failed.')
  return warning(rows.map(({ name, error }) => `${name}: ${error}`).join('\n'))
}

export async function examineDatabase(settings: Settings): Promise<CheckResult[]> {
  const findings: CheckResult[] = []
  if (!settings.databaseUrl) {
    const programs = await examine('PostgreSQL', () => lookAtPrograms(clusterVersion(settings.dataDir)))
    // Looking must neither install nor create anything.
    if (programs.state !== 'ok' || clusterVersion(settings.dataDir) === undefined) return [programs]
    findings.push(programs)
  }
  const contents: CheckResult[] = []
  const server = await examine('database', () =>
    withDatabase(settings, (databaseUrl) =>
      withConnection(databaseUrl, async (client) => {
        const outcome = await lookAtServer(client, databaseUrl)
        if ((await readLedger(client)).length === 0) return outcome
        contents.push(await examine('secret', () => lookAtSecret(settings, databaseUrl)))
        contents.push(await examine('repositories', () => lookAtRepositories(client)))
        return outcome
      }),
    ),
  )
  return [...findings, server, ...contents]
}
