import type { Person } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { roleAllows } from '@/lib/engine/roles'
import type { Transaction } from '@/lib/server/database/client'
import type { ResetSource } from '@/lib/server/database/generated/client'
import { hashToken } from './link-token'
import { providerNameFor } from './provider-account'
import { isOperator } from './setup-link'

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
