import { z } from 'zod'
import { passwordHashOf } from '@/lib/server/accounts/password'
import { providerNameFor } from '@/lib/server/accounts/provider-account'
import { workspacesOf } from '@/lib/server/accounts/workspaces-of'
import { environment } from '@/lib/server/environment'
import { openOperation, signedIn } from '@/lib/server/operations/operation'

export const getAccount = openOperation({
  name: 'getAccount',
  input: z.object({}),
  async run({ db, caller }) {
    const me = signedIn(caller)
    const { email } = await db.user.findUniqueOrThrow({ where: { id: me.id }, select: { email: true } })
    const [workspaces, passwordHash, provider] = await Promise.all([
      workspacesOf(db, me),
      passwordHashOf(db, email),
      providerNameFor(db, me.id),
    ])
    const { passwordsOn, signOn } = environment()
    const hasPassword = passwordsOn && passwordHash !== null
    return {
      ...me,
      email,
      workspaces,
      hasPassword,
      provider,
      offeredProvider: provider ? null : (signOn?.name ?? null),
    }
  },
})
