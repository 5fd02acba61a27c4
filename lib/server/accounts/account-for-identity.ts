import type { Person } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { isKnownBrowser } from '@/lib/server/auth/known-browser'
import type { Identity } from '@/lib/server/auth/provider'
import type { Database } from '@/lib/server/database/client'
import { addAccount } from './add-account'
import { endSessions } from './end-sessions'
import { emailField, NAME_CHARACTERS, oneLine } from './fields'
import { admit, openInvitation } from './invitation'
import { lockAccount, passwordHashOf, setPassword } from './password'
import { linkSubject, personWithSubject, providerNameFor } from './provider-account'
import { recordAccountChange } from './record-change'

/**
 * Anyone with an invitation can make an account under any address. So its password and sessions outlive the arrival of
 * the address's proven owner only if this browser has given that password.
 */
async function link(
  db: Database,
  user: Person & { email: string },
  subject: string,
  cookieHeader: string,
): Promise<void> {
  const passwordKept = isKnownBrowser(await passwordHashOf(db, user.email), cookieHeader)
  await db.$transaction(async (tx) => {
    await lockAccount(tx, user.id)
    if ((await personWithSubject(tx, subject))?.id === user.id) return
    if (await providerNameFor(tx, user.id)) {
      refuse(
        'conflict',
        `The account of ${user.email} belongs to another identity at the provider. Ask whoever runs Groundplan for a reset link.`,
      )
    }
    await linkSubject(tx, user.id, subject)
    if (!passwordKept) {
      await setPassword(tx, user, null)
      await endSessions(tx, user.id)
    }
    await recordAccountChange(tx, user, {
      type: 'member.sign_on_linked',
      summary: `began to use single sign-on${passwordKept ? '' : ', in place of a password'}`,
      details: { email: user.email, passwordKept },
    })
  })
}

/** The account with this subject, else the one with its verified address, else a new one that an invitation admits. */
export async function accountFor(
  db: Database,
  { subject, name, verifiedEmail }: Identity,
  { invitationToken, cookieHeader }: { invitationToken: string | undefined; cookieHeader: string },
): Promise<{ userId: string; joined: string | null }> {
  const known = await personWithSubject(db, subject)
  if (known) return { userId: known.id, joined: null }

  const email = emailField.safeParse(verifiedEmail).data
  if (!email) refuse('forbidden', 'The provider gave no verified email address. Verify yours there, and try again.')
  const user = await db.user.findUnique({ where: { email } })
  if (user) {
    await link(db, user, subject, cookieHeader)
    return { userId: user.id, joined: null }
  }

  if (!invitationToken) refuse('forbidden', `There is no account for ${email}. Ask an admin for an invitation link.`)
  const invitation = await openInvitation(db, invitationToken)
  return db.$transaction(async (tx) => {
    const shownName = (oneLine(name ?? '') || email.replace(/@.*/, '')).slice(0, NAME_CHARACTERS).toWellFormed()
    const person = await addAccount(tx, { name: shownName, email, passwordHash: null })
    await linkSubject(tx, person.id, subject)
    await admit(tx, invitation, person)
    return { userId: person.id, joined: invitation.workspace.slug }
  })
}
