import { z } from 'zod'
import { openInvitation } from '@/lib/server/accounts/invitation'
import { openOperation } from '@/lib/server/operations/operation'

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
