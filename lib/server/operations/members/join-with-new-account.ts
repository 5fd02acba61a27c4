import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { addAccount } from '@/lib/server/accounts/add-account'
import { newAccountFields } from '@/lib/server/accounts/fields'
import { admit, openInvitation } from '@/lib/server/accounts/invitation'
import { requirePasswordsOn } from '@/lib/server/accounts/password'
import { hashPassword } from '@/lib/server/auth/password-hash'
import { openOperation } from '@/lib/server/operations/operation'

export const joinWithNewAccount = openOperation({
  name: 'joinWithNewAccount',
  input: newAccountFields.partial({ email: true }).extend({ token: z.string() }),
  async run({ db }, { token, name, email: typed, password }) {
    requirePasswordsOn()
    const invitation = await openInvitation(db, token)
    const email = invitation.email ?? typed ?? refuse('invalid', 'Enter your email address.', { field: 'email' })
    const passwordHash = await hashPassword(password)
    await db.$transaction(async (tx) => admit(tx, invitation, await addAccount(tx, { name, email, passwordHash })))
    return { slug: invitation.workspace.slug }
  },
})
