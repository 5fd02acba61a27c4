import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { roleAllows } from '@/lib/engine/roles'
import type { Transaction } from '@/lib/server/core/database/client'
import type { ResetSource } from '@/lib/server/core/database/generated/client'
import { endAccess } from './end-access'
import { hashToken, newToken } from './link-token'
import { lockAccount, setPassword } from './password'
import { providerNameFor, unlinkSubjects } from './provider-account'
import { recordAccountChange } from './record-change'
import { isOperator } from './setup-link'

const HOUR = 60 * 60 * 1000

/** An email arrives at once. Any other link has to be passed on by someone. */
export function newResetLink(source: ResetSource): { tokenHash: string; path: string; expiresAt: Date } {
  const token = newToken()
  return {
    tokenHash: hashToken(token),
    path: `/reset-password/${token}`,
    expiresAt: new Date(Date.now() + (source === 'email' ? 1 : 24) * HOUR),
  }
}

interface OpenResetLink {
  user: Person & { email: string }
  source: ResetSource
  madeBy: Person | null
}

/** Whoever holds a link can become its person, so it must give an admin nothing that they lack. Null if it does not. */
export async function whyOutOfReach(db: Transaction, adminId: string, person: Person): Promise<string | null> {
  if (adminId === person.id) return 'Change your own password in Settings → Account.'
  const provider = await providerNameFor(db, person.id)
  if (provider) return `${person.name} signs in with ${provider}, and needs no password.`
  const theirs = await db.membership.findMany({ where: { userId: person.id } })
  const mine = await db.membership.findMany({ where: { userId: adminId } })
  const isRunByAdmin = ({ workspaceId, role }: (typeof theirs)[number]): boolean =>
    mine.some((my) => my.workspaceId === workspaceId && roleAllows(my.role, 'admin') && roleAllows(my.role, role))
  if (theirs.length > 0 && theirs.every(isRunByAdmin) && !(await isOperator(db, person.id))) return null
  return `${person.name} has access that you do not manage. Whoever runs Groundplan can make a link with “groundplan reset-password”.`
}

export async function openResetLink(db: Transaction, token: string): Promise<OpenResetLink> {
  const link = await db.resetLink.findUnique({
    where: { tokenHash: hashToken(token), expiresAt: { gt: new Date() } },
    include: { user: { select: { id: true, name: true, email: true } } },
  })
  if (!link || (link.madeById !== null && (await whyOutOfReach(db, link.madeById, link.user)))) {
    refuse('not_found', 'This link was already used, has expired, or is incomplete. Ask for a new one.')
  }
  const { user, source, madeById: id } = link
  const madeBy = id === null ? null : await db.user.findUnique({ where: { id }, select: { id: true, name: true } })
  return { user, source, madeBy }
}

const SENDERS = { email: 'an email', admin: 'an admin', operator: 'the command line' }

/** Ends the account's sessions and API tokens, and gives it this password, or with null none. */
export async function spendResetLink(
  tx: Transaction,
  userId: string,
  token: string,
  passwordHash: string | null,
): Promise<void> {
  await lockAccount(tx, userId)
  const { user, source, madeBy } = await openResetLink(tx, token)
  await setPassword(tx, user, passwordHash)
  await endAccess(tx, userId)
  // The way back in for someone whose account at the provider was made anew.
  if (source === 'operator') await unlinkSubjects(tx, userId)
  await recordAccountChange(tx, user, {
    type: 'member.password_reset',
    summary: `${passwordHash ? 'set a new password' : 'reset their account'}, with a link from ${madeBy?.name ?? SENDERS[source]}`,
    details: { source, madeById: madeBy?.id ?? null },
  })
}
