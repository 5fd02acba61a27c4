import { withConnection } from '@/lib/server/database/administration'
import { unseal } from '@/lib/server/repositories/seal'
import { credentialPurpose } from '@/lib/server/repositories/stored-remote'

/** What to tell the operator if the secret is not the one that encrypted the repositories' credentials. */
export async function secretMismatch(databaseUrl: string, secret: string): Promise<string | undefined> {
  const { rows } = await withConnection(databaseUrl, (client) =>
    client.query<{ name: string; workspaceId: string; credential: string }>(
      'SELECT name, "workspaceId", credential FROM "Repository" WHERE credential IS NOT NULL ORDER BY name',
    ),
  )
  const locked = rows.filter((row) => unseal(row.credential, credentialPurpose(row.workspaceId), secret) === null)
  if (locked.length === 0) return undefined
  return (
    `This secret cannot decrypt the credentials of ${locked.map(({ name }) => name).join(', ')}. ` +
    'Set GROUNDPLAN_SECRET to the one that they were entered under, or enter them again.'
  )
}
