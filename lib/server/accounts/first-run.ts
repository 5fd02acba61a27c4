import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { hashPassword } from '@/lib/server/auth/password-hash'
import type { Transaction } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { openOperation } from '@/lib/server/core/operation'
import { addWorkspace } from '@/lib/server/workspaces/add-workspace'
import { addAccount } from './add-account'
import { newAccountFields, workspaceNameField } from './fields'
import { newResetLink } from './reset-link'
import { setupStateOf } from './setup-link'

export const getSetupState = openOperation({
  name: 'getSetupState',
  input: z.object({ token: z.string().default('') }),
  run: ({ db }, { token }) => setupStateOf(db, token),
})

async function requireOpenLink(db: Transaction, token: string): Promise<void> {
  const state = await setupStateOf(db, token)
  if (state === 'done') refuse('conflict', 'Groundplan already has its owner. Sign in, or ask them for an invitation.')
  if (state === 'wrong_link') {
    refuse('not_found', 'This is not the setup link. Open the one that Groundplan printed when it started.')
  }
}

/** With passwords off, `resetPath` leads to the provider, and ties the account to whoever signs in there. */
export const createOwner = openOperation({
  name: 'createOwner',
  input: newAccountFields.partial({ password: true }).extend({ workspaceName: workspaceNameField, token: z.string() }),
  async run({ db }, { token, name, email, password, workspaceName }) {
    await requireOpenLink(db, token)
    const passwordHash = password && environment().passwordsOn ? await hashPassword(password) : null
    if (!passwordHash && environment().passwordsOn) refuse('invalid', 'Choose a password.', { field: 'password' })
    return db.$transaction(async (tx) => {
      // The table, not the row: two different links must not make two owners.
      await tx.$executeRaw`LOCK TABLE "SetupLink" IN EXCLUSIVE MODE`
      await requireOpenLink(tx, token)
      await tx.setupLink.deleteMany()
      const owner = await addAccount(tx, { name, email, passwordHash })
      const { slug } = await addWorkspace(tx, owner, workspaceName)
      if (passwordHash) return { slug, resetPath: null }
      const { path, ...link } = newResetLink('operator')
      await tx.resetLink.create({ data: { ...link, userId: owner.id, source: 'operator' } })
      return { slug, resetPath: path }
    })
  },
})
