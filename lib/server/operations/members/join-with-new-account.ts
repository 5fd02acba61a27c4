import { z } from 'zod'
import { addAccount } from '@/lib/server/accounts/add-account'
import { newAccountFields } from '@/lib/server/accounts/fields'
import { admit, openInvitation } from '@/lib/server/accounts/invitation'
import { hashPassword } from '@/lib/server/auth/password-hash'
import { openOperation } from '@/lib/server/operations/operation'

export const joinWithNewAccount = openOperation({
  name: 'joinWithNewAccount',
  input: newAccountFields.extend({ token: z.string() }),
  async run({ db }, { token, name, email, password }) {
    const invitation = await openInvitation(db, token)
    const passwordHash = await hashPassword(password)
    await db.$transaction(async (tx) => admit(tx, invitation, await addAccount(tx, { name, email, passwordHash })))
    return { slug: invitation.workspace.slug }
  },
})
