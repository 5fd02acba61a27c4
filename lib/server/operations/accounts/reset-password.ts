import { z } from 'zod'
import { requireAccess } from '@/lib/server/accounts/confirmation'
import { newAccountFields } from '@/lib/server/accounts/fields'
import { requirePasswordsOn } from '@/lib/server/accounts/password'
import { openResetLink, spendResetLink } from '@/lib/server/accounts/reset-link'
import { knownBrowserCookie } from '@/lib/server/auth/known-browser'
import { hashPassword } from '@/lib/server/auth/password-hash'
import { startSession } from '@/lib/server/auth/session'
import { openOperation } from '@/lib/server/operations/operation'

/** It signs the browser in by itself, so that someone else's guesses cannot keep it out. */
export const resetPassword = openOperation({
  name: 'resetPassword',
  input: newAccountFields.pick({ password: true }).extend({ token: z.string() }),
  async run({ db }, { token, password }) {
    requirePasswordsOn()
    const { user } = await openResetLink(db, token)
    const passwordHash = await hashPassword(password)
    await db.$transaction(async (tx) => {
      await spendResetLink(tx, user.id, token, passwordHash)
      await requireAccess(tx, user.id)
    })
    return { ...(await startSession(db, user.id)), knownBrowser: knownBrowserCookie(passwordHash) }
  },
})
