import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { emailField } from '@/lib/server/accounts/fields'
import { passwordHashOf } from '@/lib/server/accounts/password'
import { isKnownBrowser, knownBrowserCookie } from '@/lib/server/auth/known-browser'
import { endSession, startSession } from '@/lib/server/auth/session'
import { countAttempt, forgetAttempts } from '@/lib/server/auth/sign-in-attempts'
import { openOperation } from '@/lib/server/operations/operation'

/** Gives the session's cookie, and with it the one that marks the browser as known. */
export const signIn = openOperation({
  name: 'signIn',
  input: z.object({
    email: emailField,
    password: z.string().min(1, 'Enter your password.'),
    cookieHeader: z.string().default(''),
  }),
  async run({ db }, { email, password, cookieHeader }) {
    const hash = await passwordHashOf(db, email)
    const kind = (await isKnownBrowser(db, hash, cookieHeader)) ? 'known-browser' : 'unknown-browser'
    await countAttempt(db, email, kind)
    const session = await startSession(db, email, password)
    // A reset that came while the old password was being checked did not see this session, so it ends here.
    if (!hash || (await passwordHashOf(db, email)) !== hash) {
      await endSession(db, `${session.name}=${encodeURIComponent(session.value)}`)
      refuse('invalid', 'The password has just been changed. Sign in with the new one.')
    }
    await forgetAttempts(db, email, kind)
    return { ...session, knownBrowser: await knownBrowserCookie(db, hash) }
  },
})
