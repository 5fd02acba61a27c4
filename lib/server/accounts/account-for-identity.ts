import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { isKnownBrowser } from '@/lib/server/auth/known-browser'
import type { Identity } from '@/lib/server/auth/provider'
import type { Database, Transaction } from '@/lib/server/core/database/client'
import { admit, openInvitation } from '@/lib/server/members/invitation-link'
import { addAccount } from './add-account'
import { endAccess } from './end-access'
import { emailField, NAME_CHARACTERS, nameField } from './fields'
import { lockAccount, passwordHashOf, setPassword } from './password'
import { linkSubject, personWithSubject, providerNameFor } from './provider-account'
import { recordAccountChange } from './record-change'
import { openResetLink, spendResetLink } from './reset-link'

type User = Person & { email: string }

interface Arrival {
  userId: string
  /** The slug of the workspace that a new account joined. */
  joined: string | null
}

/** Unless `isHolder`, whoever held the account until now may be someone else, and loses every way into it. */
async function link(tx: Transaction, user: User, subject: string, isHolder: boolean): Promise<Arrival> {
  const arrival = { userId: user.id, joined: null }
  await lockAccount(tx, user.id)
  const known = await personWithSubject(tx, subject)
  if (known?.id === user.id) return arrival
  if (known) refuse('conflict', `At the provider you are ${known.email}, and this link is for ${user.email}.`)
  if (await providerNameFor(tx, user.id)) {
    refuse(
      'conflict',
      `The account of ${user.email} belongs to another identity at the provider. Ask whoever runs Groundplan for a reset link.`,
    )
  }
  await linkSubject(tx, user.id, subject)
  if (!isHolder) {
    await setPassword(tx, user, null)
    await endAccess(tx, user.id)
  }
  await recordAccountChange(tx, user, {
    type: 'member.sign_on_linked',
    summary: `began to use single sign-on${isHolder ? '' : ', in place of a password'}`,
    details: { email: user.email, passwordKept: isHolder },
  })
  return arrival
}

/** The link proves who they are, so the provider need not vouch for the address. It must not name another. */
async function join(db: Database, token: string, identity: Identity, claimed: string | undefined): Promise<Arrival> {
  const invitation = await openInvitation(db, token)
  const email = invitation.email ?? claimed
  if (!email) refuse('forbidden', 'The provider gave no email address. Ask an admin for a new invitation.')
  if (claimed && claimed !== email) {
    refuse(
      'forbidden',
      `This invitation is for ${email}, and the provider knows you as ${claimed}. Change accounts there, or ask for an invitation to that address.`,
    )
  }
  const name = nameField.safeParse(identity.name?.slice(0, NAME_CHARACTERS).toWellFormed()).data
  return db.$transaction(async (tx) => {
    const person = await addAccount(tx, { name: name ?? email.replace(/@.*/, ''), email, passwordHash: null })
    await linkSubject(tx, person.id, identity.subject)
    await admit(tx, invitation, person)
    return { userId: person.id, joined: invitation.workspace.slug }
  })
}

/**
 * The account that someone from the provider may use. After their first time, the subject alone decides. The first time
 * takes a proof: a reset link, a session, a verified address, or for a new account an invitation.
 */
export async function accountFor(
  db: Database,
  identity: Identity,
  { startedAt, caller, cookieHeader }: { startedAt: string; caller: Person | null; cookieHeader: string },
): Promise<Arrival> {
  const { subject, isVerified } = identity
  const [, page, token = ''] = /^\/(invite|reset-password)\/(\w+)/.exec(startedAt) ?? []
  if (page === 'reset-password') {
    const { user } = await openResetLink(db, token)
    return db.$transaction(async (tx) => {
      await spendResetLink(tx, user.id, token, null)
      return link(tx, user, subject, false)
    })
  }

  const known = await personWithSubject(db, subject)
  if (known && caller && known.id !== caller.id) {
    refuse('conflict', `At the provider you are ${known.email}, who has another account here. Change accounts there.`)
  }
  if (known) return { userId: known.id, joined: null }

  const email = emailField.safeParse(identity.email).data
  if (caller) {
    const me = await db.user.findUniqueOrThrow({ where: { id: caller.id } })
    if (email && email !== me.email) {
      refuse('forbidden', `You are ${me.email} here and ${email} at the provider. To join the two, use a reset link.`)
    }
    return db.$transaction((tx) => link(tx, me, subject, true))
  }

  const user = email && isVerified ? await db.user.findUnique({ where: { email } }) : null
  if (user) {
    const isHolder = isKnownBrowser(await passwordHashOf(db, user.email), cookieHeader)
    return db.$transaction((tx) => link(tx, user, subject, isHolder))
  }

  if (page === 'invite') return join(db, token, identity, email)
  refuse(
    'forbidden',
    email && isVerified
      ? `There is no account for ${email}. Ask an admin for an invitation link.`
      : 'The provider gave no verified email address, so your first time starts elsewhere: from your invitation link or, if you have an account, from Settings → Account or an admin’s reset link.',
  )
}
