import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { knownBrowserCookie } from '@/lib/server/auth/known-browser'
import { hashPassword } from '@/lib/server/auth/password-hash'
import { startSession } from '@/lib/server/auth/session'
import { countAttempt } from '@/lib/server/auth/sign-in-attempts'
import { environment } from '@/lib/server/core/environment'
import { enqueue } from '@/lib/server/core/jobs'
import { bySlug, openOperation, workspaceOperation } from '@/lib/server/core/operation'
import { memberOf, requireWithinReach } from '@/lib/server/members/membership'
import { withWorkspaceLocked } from '@/lib/server/workspaces/lock-workspace'
import { requireAccess } from './confirmation'
import { emailField, newAccountFields } from './fields'
import { lockAccount, requirePasswordsOn } from './password'
import { recordChange } from './record-change'
import { newResetLink, openResetLink, spendResetLink, whyOutOfReach } from './reset-link'
import { linkTo } from './setup-link'

/** It never looks for the account. The worker does. */
export const requestReset = openOperation({
  name: 'requestReset',
  input: z.object({ email: emailField }),
  async run({ db }, { email }) {
    requirePasswordsOn()
    if (!environment().mail) refuse('not_found', 'This Groundplan sends no email. Ask an admin for a reset link.')
    await countAttempt(db, email, 'reset-request')
    await enqueue(db, { name: 'send-reset-email', email })
  },
})

/** Opening a link does not use it up, since mail scanners open links too. */
export const previewReset = openOperation({
  name: 'previewReset',
  input: z.object({ token: z.string() }),
  run: async ({ db }, { token }) => ({ email: (await openResetLink(db, token)).user.email }),
})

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

/** Its link is given this once. It replaces any link that an admin made for this person before. */
export const createResetLink = workspaceOperation({
  name: 'createResetLink',
  role: 'admin',
  input: z.object({ workspace: z.string(), userId: idSchema }),
  workspaceOf: bySlug,
  run: (call, { userId }) =>
    withWorkspaceLocked(call, 'admin', async (tx, myRole) => {
      const { workspaceId, caller } = call
      const member = await memberOf(tx, workspaceId, userId)
      requireWithinReach(myRole, member.role, 'reset an owner’s password')
      const objection = await whyOutOfReach(tx, caller.id, member)
      if (objection) refuse('forbidden', objection)
      const { path, tokenHash, expiresAt } = newResetLink('admin')
      await lockAccount(tx, userId)
      await tx.resetLink.deleteMany({ where: { userId, source: 'admin' } })
      await tx.resetLink.create({ data: { tokenHash, expiresAt, userId, source: 'admin', madeById: caller.id } })
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'member.reset_link_created',
        summary: `made a link that resets the password of ${member.name}`,
        details: { email: member.email, expiresAt: expiresAt.toISOString() },
      })
      return { link: linkTo(path) }
    }),
})
