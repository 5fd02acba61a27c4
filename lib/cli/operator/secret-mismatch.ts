import { withConnection } from '@/lib/server/core/database/administration'
import { sealedFor } from '@/lib/server/llm/stored-provider'
import { unseal } from '@/lib/server/core/seal'
import { tokenPurpose } from '@/lib/server/hosts/stored-host'
import { credentialPurpose } from '@/lib/server/repositories/stored-remote'
import { SEALED_FOR } from '@/lib/server/webhooks/signature'

interface Stored {
  name: string
  sealed: string
  workspaceId: string
  address: string
  site: string
}

const UNDEFINED_TABLE = '42P01'

/** Everything that an admin would have to enter again, with what each was sealed for. */
const CREDENTIALS: [query: string, purposeOf: (row: Stored) => string][] = [
  [
    'SELECT name, credential AS sealed, "workspaceId" FROM "Repository" WHERE credential IS NOT NULL',
    ({ workspaceId }) => credentialPurpose(workspaceId),
  ],
  [
    'SELECT model AS name, "sealedKey" AS sealed, "workspaceId", address FROM "ModelProvider" WHERE "sealedKey" IS NOT NULL',
    sealedFor,
  ],
  ['SELECT project AS name, "sealedToken" AS sealed, site FROM "CodeHost"', tokenPurpose],
  [`SELECT 'the webhook to ' || host AS name, "sealedUrl" AS sealed FROM "Webhook"`, () => SEALED_FOR],
]

/** What to tell the operator if the secret is not the one that encrypted the stored credentials. */
export async function secretMismatch(databaseUrl: string, secret: string): Promise<string | undefined> {
  const locked: Stored[] = []
  await withConnection(databaseUrl, async (client) => {
    for (const [query, purposeOf] of CREDENTIALS) {
      const { rows } = await client.query<Stored>(`${query} ORDER BY name`).catch((error: unknown) => {
        // A backup comes before an upgrade, and so before the tables that the upgrade makes.
        if ((error as { code?: string }).code === UNDEFINED_TABLE) return { rows: [] }
        throw error
      })
      locked.push(...rows.filter((row) => unseal(row.sealed, purposeOf(row), secret) === null))
    }
  })
  if (locked.length === 0) return undefined
  return (
    `This secret cannot decrypt the credentials of ${locked.map(({ name }) => name).join(', ')}. ` +
    'Set GROUNDPLAN_SECRET to the one that they were entered under, or enter them again.'
  )
}
