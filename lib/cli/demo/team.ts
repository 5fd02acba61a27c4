import { randomBytes } from 'node:crypto'
import { poll } from '@/lib/cli/poll'
import type { Person } from '@/lib/engine/plan/person'
import { createOwner } from '@/lib/server/accounts/first-run'
import { issueSetupLink } from '@/lib/server/accounts/setup-link'
import type { Database } from '@/lib/server/core/database/client'
import { createInvitation } from '@/lib/server/members/invitations'
import { joinWithNewAccount } from '@/lib/server/members/join'
import { connectRepository } from '@/lib/server/repositories/connect'
import { changePathRules } from '@/lib/server/repositories/path-rules'
import { shareTestFiles } from '@/lib/server/repositories/policy-settings'

export const ACCOUNTS = {
  lead: { name: 'Lena Example', email: 'lena@example.test' },
  engineer: { name: 'Eli Example', email: 'eli@example.test' },
  product: { name: 'Pia Example', email: 'pia@example.test' },
}

export interface Team extends Record<keyof typeof ACCOUNTS, Person> {
  db: Database
  workspace: string
  repositoryId: string
  /** Of every account. */
  password: string
}

const PATIENCE_MS = 180_000

/** Waits for the worker. `what` completes "The demo waited in vain for". */
export async function until<Value>(what: string, look: () => Promise<Value | false | null>): Promise<Value> {
  const found = await poll(async () => (await look()) ?? false, PATIENCE_MS)
  if (!found) throw new Error(`The demo waited in vain for ${what}.`)
  return found
}

const tokenOf = (link: string | null): string => link?.split('/').at(-1) ?? ''

/** Does what a first run does: the owner's account, two invitations, a repository and its policy. */
export async function assembleTeam(db: Database, location: string): Promise<Team> {
  const password = randomBytes(8).toString('hex')
  const visitor = { db, caller: null }
  const personOf = ({ email }: { email: string }): Promise<Person> =>
    db.user.findUniqueOrThrow({ where: { email }, select: { id: true, name: true } })

  const owner = { ...ACCOUNTS.lead, password, workspaceName: 'Demo', token: tokenOf(await issueSetupLink(db)) }
  const { slug: workspace } = await createOwner.perform(visitor, owner)
  const asLead = { db, caller: await personOf(ACCOUNTS.lead) }
  const { id: repositoryId } = await connectRepository.perform(asLead, { workspace, location })
  async function join(account: { name: string; email: string }): Promise<Person> {
    const { link } = await createInvitation.perform(asLead, { workspace, email: account.email, role: 'member' })
    await joinWithNewAccount.perform(visitor, { ...account, password, token: tokenOf(link) })
    return personOf(account)
  }
  const [engineer, product] = [await join(ACCOUNTS.engineer), await join(ACCOUNTS.product)]

  await shareTestFiles.perform(asLead, { repositoryId, share: true })
  const rule = { id: 'billing', paths: ['/src/billing/'], memberIds: [asLead.caller.id] }
  await changePathRules.perform(asLead, { repositoryId, save: [rule] })
  await until('the repository', () => db.repository.findFirst({ where: { id: repositoryId, status: 'ready' } }))
  return { db, workspace, repositoryId, password, lead: asLead.caller, engineer, product }
}
