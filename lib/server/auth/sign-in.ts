import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { requireAccess } from '@/lib/server/accounts/confirmation'
import { emailField } from '@/lib/server/accounts/fields'
import { lockAccount, passwordHashOf, requirePasswordsOn } from '@/lib/server/accounts/password'
import { openOperation } from '@/lib/server/core/operation'
import { isKnownBrowser, knownBrowserCookie } from './known-browser'
import { isPassword } from './password-hash'
import { endSession, startSession } from './session'
import { countAttempt, forgetAttempts } from './sign-in-attempts'

/** Gives the session's cookie, and with it the one that marks the browser as known. */
export const signIn = openOperation({
  name: 'signIn',
  input: z.object({
    email: emailField,
    password: z.string().min(1, 'Enter your password.'),
    cookieHeader: z.string().default(''),
  }),
  async run({ db }, { email, password, cookieHeader }) {
    requirePasswordsOn()
    const hash = await passwordHashOf(db, email)
    const kind = isKnownBrowser(hash, cookieHeader) ? 'known-browser' : 'unknown-browser'
    await countAttempt(db, email, kind)
    if (!(await isPassword(password, hash)) || !hash) {
      refuse('invalid', 'That email and password do not match an account. Check both and try again.')
    }
    await forgetAttempts(db, email, kind)
    const { id } = await db.user.findUniqueOrThrow({ where: { email } })
    const session = await db.$transaction(async (tx) => {
      await lockAccount(tx, id)
      if ((await passwordHashOf(tx, email)) !== hash) {
        refuse('invalid', 'The password has just been changed. Sign in with the new one.')
      }
      await requireAccess(tx, id)
      return startSession(tx, id)
    })
    return { ...session, knownBrowser: knownBrowserCookie(hash) }
  },
})

export const signOut = openOperation({
  name: 'signOut',
  input: z.object({ cookieHeader: z.string() }),
  run: ({ db }, { cookieHeader }) => endSession(db, cookieHeader),
})
