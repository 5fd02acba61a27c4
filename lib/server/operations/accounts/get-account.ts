import { z } from 'zod'
import { workspacesOf } from '@/lib/server/accounts/workspaces-of'
import { openOperation, signedIn } from '@/lib/server/operations/operation'

export const getAccount = openOperation({
  name: 'getAccount',
  input: z.object({}),
  async run({ db, caller }) {
    const me = signedIn(caller)
    const { email } = await db.user.findUniqueOrThrow({ where: { id: me.id }, select: { email: true } })
    return { ...me, email, workspaces: await workspacesOf(db, me) }
  },
})
