import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { endAccess } from '@/lib/server/accounts/end-access'
import { newAccountFields } from '@/lib/server/accounts/fields'
import { lockAccount, passwordHashOf, requirePasswordsOn, setPassword } from '@/lib/server/accounts/password'
import { recordAccountChange } from '@/lib/server/accounts/record-change'
import { knownBrowserCookie } from '@/lib/server/auth/known-browser'
import { hashPassword, isPassword } from '@/lib/server/auth/password-hash'
import { sessionHashIn } from '@/lib/server/auth/session'
import { countAttempt } from '@/lib/server/auth/sign-in-attempts'
import { openOperation, signedIn } from '@/lib/server/operations/operation'

function refuseCurrent(): never {
  refuse('invalid', 'That is not your current password. Check it and try again.', { field: 'currentPassword' })
}

/** Ends every API token, and every session but the caller's, and gives the cookie that keeps their browser known. */
export const changePassword = openOperation({
  name: 'changePassword',
  input: newAccountFields
    .pick({ password: true })
    .extend({ currentPassword: z.string().min(1, 'Enter your current password.'), cookieHeader: z.string() }),
  async run({ db, caller }, { currentPassword, password, cookieHeader }) {
    const me = signedIn(caller)
    requirePasswordsOn()
    const user = await db.user.findUniqueOrThrow({ where: { id: me.id } })
    await countAttempt(db, user.email, 'password-change')
    const hash = await passwordHashOf(db, user.email)
    if (!(await isPassword(currentPassword, hash))) refuseCurrent()
    const newHash = await hashPassword(password)
    await db.$transaction(async (tx) => {
      await lockAccount(tx, me.id)
      if ((await passwordHashOf(tx, user.email)) !== hash) refuseCurrent()
      await setPassword(tx, user, newHash)
      await endAccess(tx, me.id, sessionHashIn(cookieHeader))
      await recordAccountChange(tx, me, { type: 'member.password_changed', summary: 'changed their password' })
    })
    return knownBrowserCookie(newHash)
  },
})
