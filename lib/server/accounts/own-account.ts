import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { knownBrowserCookie } from '@/lib/server/auth/known-browser'
import { hashPassword, isPassword } from '@/lib/server/auth/password-hash'
import { sessionHashIn } from '@/lib/server/auth/session'
import { countAttempt } from '@/lib/server/auth/sign-in-attempts'
import { environment } from '@/lib/server/core/environment'
import { openOperation, signedIn } from '@/lib/server/core/operation'
import { isNameTaken, lockNames, rename } from '@/lib/server/members/names'
import { workspacesOf } from '@/lib/server/workspaces/workspaces-of'
import { endAccess } from './end-access'
import { newAccountFields } from './fields'
import { lockAccount, passwordHashOf, requirePasswordsOn, setPassword } from './password'
import { providerNameFor } from './provider-account'
import { recordAccountChange } from './record-change'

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

export const changeName = openOperation({
  name: 'changeName',
  input: newAccountFields.pick({ name: true }),
  async run({ db, caller }, { name }) {
    const { id } = signedIn(caller)
    await db.$transaction(async (tx) => {
      const me = await lockNames(tx, id)
      if (name === me.name) return
      const workspaceIds = (await tx.membership.findMany({ where: { userId: id } })).map((each) => each.workspaceId)
      if (await isNameTaken(tx, { id, name }, workspaceIds)) {
        const message =
          'Someone you work with has that name, or one like it, or had it. Add an initial or another name.'
        refuse('conflict', message, { field: 'name' })
      }
      await rename(tx, me, name)
    })
  },
})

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
