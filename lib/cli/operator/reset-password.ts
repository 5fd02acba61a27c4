import { LaunchError } from '@/lib/cli/launch-error'
import { loadSettings } from '@/lib/cli/launcher/settings'
import { newResetLink } from '@/lib/server/accounts/reset-link'
import { withConnection } from '@/lib/server/core/database/administration'
import { withDatabase } from './installation'

/** In SQL, because the command line is bundled before the Prisma client has been generated. Gives the link's path. */
export function issueResetLink(databaseUrl: string, email: string): Promise<string> {
  return withConnection(databaseUrl, async (client) => {
    if (!(await client.query(`SELECT WHERE to_regclass('"ResetLink"') IS NOT NULL`)).rowCount) {
      throw new LaunchError('The database is not up to date. Run "groundplan start" once, and try again.')
    }
    const { path, tokenHash, expiresAt } = newResetLink('operator')
    const { rowCount } = await client.query(
      `INSERT INTO "ResetLink" ("tokenHash", "userId", source, "expiresAt")
       SELECT $1, id, 'operator', $2 FROM "User" WHERE email = $3`,
      [tokenHash, expiresAt, email.trim().toLowerCase()],
    )
    if (!rowCount) throw new LaunchError(`There is no account for ${email}. Check the address.`)
    return path
  })
}

export async function printResetLink(email: string): Promise<void> {
  const settings = loadSettings()
  const path = await withDatabase(settings, (databaseUrl) => issueResetLink(databaseUrl, email))
  console.log(`This link sets a new password for ${email}. It works once, for a day.\n${settings.publicUrl}${path}`)
}
