import { refuse } from '@/lib/engine/refusal'
import { askProvider, reasonOf, type Identity } from '@/lib/server/auth/provider'
import type { Database, Transaction } from '@/lib/server/core/database/client'
import { Prisma } from '@/lib/server/core/database/generated/client'
import { environment } from '@/lib/server/core/environment'
import { enqueue, type JobNamed } from '@/lib/server/core/jobs'
import { log } from '@/lib/server/core/log'
import { seal, unseal } from '@/lib/server/core/seal'
import { endSessions } from './end-access'
import { providerId } from './provider-account'
import { recordAccountChange } from './record-change'

// Someone who uses single sign-on has access only while the provider goes on confirming them.

const ASKED_EVERY_MS = 10 * 60_000
/** For a provider that cannot be asked, because it is down or gave no refresh token. */
const GOOD_FOR_MS = 24 * 60 * 60_000
const PURPOSE = 'refresh token'

/** Whether the `"User"` row that a query calls `person` has access. With passwords off, it takes a provider's account. */
export function hasAccess(): Prisma.Sql {
  return Prisma.sql`coalesce(
    (SELECT bool_or("confirmedAt" > ${new Date(Date.now() - GOOD_FOR_MS)}) FROM "Account"
     WHERE "userId" = person.id AND "providerId" = ${providerId()}),
    ${environment().passwordsOn})`
}

export function refuseUnconfirmed(whose: string): never {
  const provider = environment().signOn?.name ?? 'the provider'
  refuse('unauthenticated', `${whose} must sign in with ${provider} first, which has not confirmed the account lately.`)
}

/** A password is no way around the provider. */
export async function requireAccess(db: Transaction, userId: string): Promise<void> {
  const allowed = await db.$executeRaw`SELECT FROM "User" person WHERE id = ${userId} AND ${hasAccess()}`
  if (!allowed) refuseUnconfirmed('You')
}

/** A provider that sends no new refresh token leaves the old one good. */
export async function recordConfirmation(
  db: Transaction,
  { subject, refreshToken }: Pick<Identity, 'subject' | 'refreshToken'>,
): Promise<void> {
  const now = new Date()
  await db.account.updateMany({
    where: { providerId: providerId(), accountId: subject },
    data: { confirmedAt: now, askedAt: now, refreshToken: refreshToken && seal(refreshToken, PURPOSE) },
  })
}

export async function queueDueConfirmations(db: Database): Promise<void> {
  const askedAt = { lt: new Date(Date.now() - ASKED_EVERY_MS) }
  await db.$transaction(async (tx) => {
    // Of several workers, only the first finds one due. A provider may take a second use of a token for theft.
    const due = await tx.account.updateManyAndReturn({
      where: { providerId: providerId(), refreshToken: { not: null }, askedAt },
      data: { askedAt: new Date() },
    })
    for (const { accountId } of due) await enqueue(tx, { name: 'confirm-account', subject: accountId })
  })
}

/** A refusal may also mean that the token only grew old, so API tokens are not deleted: they wait for the next sign-in. */
export async function confirmAccount(db: Database, { subject }: JobNamed<'confirm-account'>): Promise<void> {
  const { signOn } = environment()
  const where = { providerId: providerId(), accountId: subject }
  const account = await db.account.findFirst({ where, include: { user: true } })
  const refreshToken = unseal(account?.refreshToken ?? '', PURPOSE)
  if (!signOn || !account || !refreshToken) return
  const answer = await askProvider(signOn, refreshToken).catch((error: unknown) => {
    log.warn({ reason: reasonOf(error) }, 'The sign-on provider could not be asked about an account')
  })
  if (!answer) return
  if (answer !== 'refused') return recordConfirmation(db, { subject, ...answer })
  await db.$transaction(async (tx) => {
    // A sign-in since then has replaced the token that was refused.
    const { count } = await tx.account.updateMany({
      where: { ...where, refreshToken: account.refreshToken },
      data: { confirmedAt: new Date(0), refreshToken: null },
    })
    if (count === 0) return
    await endSessions(tx, account.userId)
    await recordAccountChange(tx, account.user, {
      type: 'member.sign_on_refused',
      summary: `lost access, as ${signOn.name} no longer confirms their account`,
    })
  })
}
