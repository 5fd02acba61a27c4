import { z } from 'zod'
import { endSessions } from '@/lib/server/accounts/end-sessions'
import { newAccountFields } from '@/lib/server/accounts/fields'
import { lockAccount, setPassword } from '@/lib/server/accounts/password'
import { unlinkSubjects } from '@/lib/server/accounts/provider-account'
import { recordAccountChange } from '@/lib/server/accounts/record-change'
import { openResetLink } from '@/lib/server/accounts/reset-link'
import { knownBrowserCookie } from '@/lib/server/auth/known-browser'
import { hashPassword } from '@/lib/server/auth/password-hash'
import { startSession } from '@/lib/server/auth/session'
import { openOperation } from '@/lib/server/operations/operation'

const SENDERS = { email: 'an email', admin: 'an admin', operator: 'the command line' }

/** It signs the browser in by itself, so that someone else's guesses cannot keep it out. */
export const resetPassword = openOperation({
  name: 'resetPassword',
  input: newAccountFields.pick({ password: true }).extend({ token: z.string() }),
  async run({ db }, { token, password }) {
    const { user, source, madeBy } = await openResetLink(db, token)
    const passwordHash = await hashPassword(password)
    await db.$transaction(async (tx) => {
      await lockAccount(tx, user.id)
      await openResetLink(tx, token)
      await setPassword(tx, user, passwordHash)
      await endSessions(tx, user.id)
      // The way back in for someone whose account at the provider was made anew.
      if (source === 'operator') await unlinkSubjects(tx, user.id)
      await recordAccountChange(tx, user, {
        type: 'member.password_reset',
        summary: `set a new password, with a link from ${madeBy?.name ?? SENDERS[source]}`,
        details: { source, madeById: madeBy?.id ?? null },
      })
    })
    return { ...(await startSession(db, user.id)), knownBrowser: knownBrowserCookie(passwordHash) }
  },
})
