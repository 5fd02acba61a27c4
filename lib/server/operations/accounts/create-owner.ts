import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { addAccount } from '@/lib/server/accounts/add-account'
import { addWorkspace } from '@/lib/server/accounts/add-workspace'
import { newAccountFields, workspaceNameField } from '@/lib/server/accounts/fields'
import { setupStateOf } from '@/lib/server/accounts/setup-link'
import { hashPassword } from '@/lib/server/auth/password-hash'
import type { Transaction } from '@/lib/server/database/client'
import { openOperation } from '@/lib/server/operations/operation'

async function requireOpenLink(db: Transaction, token: string): Promise<void> {
  const state = await setupStateOf(db, token)
  if (state === 'done') refuse('conflict', 'Groundplan already has its owner. Sign in, or ask them for an invitation.')
  if (state === 'wrong_link') {
    refuse('not_found', 'This is not the setup link. Open the one that Groundplan printed when it started.')
  }
}

export const createOwner = openOperation({
  name: 'createOwner',
  input: newAccountFields.extend({ workspaceName: workspaceNameField, token: z.string() }),
  async run({ db }, { token, name, email, password, workspaceName }) {
    await requireOpenLink(db, token)
    const passwordHash = await hashPassword(password)
    return db.$transaction(async (tx) => {
      // The table, not the row: two different links must not make two owners.
      await tx.$executeRaw`LOCK TABLE "SetupLink" IN EXCLUSIVE MODE`
      await requireOpenLink(tx, token)
      await tx.setupLink.deleteMany()
      return addWorkspace(tx, await addAccount(tx, { name, email, passwordHash }), workspaceName)
    })
  },
})
