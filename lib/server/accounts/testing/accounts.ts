import type { Person } from '@/lib/engine/plan/plan'
import { Refused } from '@/lib/engine/refusal'
import type { Role } from '@/lib/engine/roles'
import { issueSetupLink } from '@/lib/server/accounts/setup-link'
import type { Database } from '@/lib/server/database/client'
import { createOwner } from '@/lib/server/operations/accounts/create-owner'
import { createInvitation } from '@/lib/server/operations/members/create-invitation'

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

export async function invite(db: Database, caller: Person, workspace: string, role: Role = 'member') {
  const { id, path } = await createInvitation.perform({ db, caller }, { workspace, role })
  return { id, token: tokenIn(path) }
}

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

/** The audit log as sentences, oldest first. */
export async function story(db: Database): Promise<string[]> {
  const events = await db.auditEvent.findMany({ orderBy: { id: 'asc' } })
  return events.map(({ actorName, summary }) => `${actorName} ${summary}`)
}
