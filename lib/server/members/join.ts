import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { addAccount } from '@/lib/server/accounts/add-account'
import { newAccountFields } from '@/lib/server/accounts/fields'
import { requirePasswordsOn } from '@/lib/server/accounts/password'
import { hashPassword } from '@/lib/server/auth/password-hash'
import { openOperation, signedIn } from '@/lib/server/core/operation'
import { admit, openInvitation } from './invitation-link'

/** What the holder of a link may know before joining. */
export const previewInvitation = openOperation({
  name: 'previewInvitation',
  input: z.object({ token: z.string() }),
  async run({ db }, { token }) {
    const { role, email, workspace, invitedBy } = await openInvitation(db, token)
    const hasAccount = email !== null && (await db.user.count({ where: { email } })) > 0
    return { role, email, hasAccount, slug: workspace.slug, workspaceName: workspace.name, invitedBy: invitedBy.name }
  },
})

export const acceptInvitation = openOperation({
  name: 'acceptInvitation',
  input: z.object({ token: z.string() }),
  async run({ db, caller }, { token }) {
    const me = signedIn(caller)
    const invitation = await openInvitation(db, token)
    await db.$transaction((tx) => admit(tx, invitation, me))
    return { slug: invitation.workspace.slug }
  },
})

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
