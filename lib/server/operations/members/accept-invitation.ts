import { z } from 'zod'
import { admit, openInvitation } from '@/lib/server/accounts/invitation'
import { openOperation, signedIn } from '@/lib/server/operations/operation'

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
