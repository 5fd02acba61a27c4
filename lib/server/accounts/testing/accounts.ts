import type { Person } from '@/lib/engine/plan/person'
import { Refused } from '@/lib/engine/refusal'
import type { Role } from '@/lib/engine/roles'
import { createOwner } from '@/lib/server/accounts/first-run'
import { setPassword } from '@/lib/server/accounts/password'
import { issueSetupLink } from '@/lib/server/accounts/setup-link'
import { hashPassword } from '@/lib/server/auth/password-hash'
import { callerOf } from '@/lib/server/auth/session'
import { signIn } from '@/lib/server/auth/sign-in'
import type { Database } from '@/lib/server/core/database/client'
import { createInvitation } from '@/lib/server/members/invitations'
import { authenticate } from '@/lib/server/tokens/authenticate'

export function accountOf(name: string) {
  return { name, email: `${name.toLowerCase()}@example.test`, password: 'a password for tests' }
}

export function tokenIn(link: string | null): string {
  return link?.split('/').at(-1) ?? ''
}

/** The state after a first run: one owner, who can sign in, alone in a workspace. */
export async function firstRun(db: Database) {
  const token = tokenIn(await issueSetupLink(db))
  const input = { ...accountOf('Owner'), workspaceName: 'Team', token }
  const { slug } = await createOwner.perform({ db, caller: null }, input)
  return { workspace: slug, owner: await db.user.findFirstOrThrow({ select: { id: true, name: true } }) }
}

export async function invite(
  db: Database,
  caller: Person,
  workspace: string,
  role: Role = 'member',
  email = accountOf('Teammate').email,
) {
  const { id, link } = await createInvitation.perform({ db, caller }, { workspace, role, email })
  return { id, token: tokenIn(link) }
}

export const emailOf = async (db: Database, { id }: Person) =>
  (await db.user.findUniqueOrThrow({ where: { id } })).email

/** "ok", or the code of the refusal. */
export async function outcomeOf(attempt: Promise<unknown>): Promise<string> {
  try {
    await attempt
    return 'ok'
  } catch (error) {
    if (error instanceof Refused) return error.refusal.code
    throw error
  }
}

export const outcomeOfToken = (db: Database, { secret }: { secret: string }) =>
  outcomeOf(authenticate(db, new Headers({ authorization: `Bearer ${secret}` })))

/** The audit log as sentences, oldest first. */
export async function story(db: Database): Promise<string[]> {
  const events = await db.auditEvent.findMany({ orderBy: { id: 'asc' } })
  return events.map(({ actorName, summary }) => `${actorName} ${summary}`)
}

/** Gives someone from `makeTeam` a password, and returns what they sign in with. */
export async function givePassword(db: Database, { id }: Person) {
  const user = await db.user.findUniqueOrThrow({ where: { id } })
  const { password } = accountOf(user.name)
  await setPassword(db, user, await hashPassword(password))
  return { email: user.email, password }
}

/** The header that a browser with these cookies sends. */
export function headerOf(...cookies: { name: string; value: string }[]): string {
  return cookies.map(({ name, value }) => `${name}=${encodeURIComponent(value)}`).join('; ')
}

/** The cookies of a browser that has just signed in. */
export async function browserOf(db: Database, account: { email: string; password: string }): Promise<string> {
  const session = await signIn.perform({ db, caller: null }, account)
  return headerOf(session, session.knownBrowser)
}

export const whoHas = (db: Database, cookie: string) => callerOf(new Headers({ cookie }), db)
