import { text } from 'node:stream/consumers'
import { expect, vi } from 'vitest'
import { issueResetLink } from '@/lib/cli/operator/reset-password'
import type { Person } from '@/lib/engine/plan/person'
import { emailOf, headerOf, outcomeOf, outcomeOfToken, tokenIn, whoHas } from '@/lib/server/accounts/testing/accounts'
import { startSession } from '@/lib/server/auth/session'
import type { Database } from '@/lib/server/core/database/client'
import { eventStream } from '@/lib/server/live/event-stream'
import { hubFor } from '@/lib/server/live/listen'
import { checkAccess } from '@/lib/server/live/report-presence'
import { removeMember } from '@/lib/server/members/members'
import { test } from '@/lib/server/testing/database'
import { makeTeam, type Team } from '@/lib/server/testing/team'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { changePassword } from './own-account'
import { createResetLink, resetPassword } from './password-reset'

// With no heartbeat to fall back on, a stream closes at once or never.
vi.mock('@/lib/engine/live-message', async (original) => ({ ...(await original<object>()), HEARTBEAT_MS: 2 ** 30 }))

/** `heard` settles when the stream closes. */
async function openTab(db: Database, databaseUrl: string, person: Person, { id, slug }: Team['workspace']) {
  const cookie = headerOf(await startSession(db, person.id))
  const stillAllowed = async () =>
    (await outcomeOf(checkAccess.perform({ db, caller: await whoHas(db, cookie) }, { workspace: slug }))) === 'ok'
  const heard = text(eventStream(databaseUrl, { workspaceId: id, planKeys: [] }, stillAllowed))
  await hubFor(databaseUrl)
  return { cookie, heard }
}

test('removing a member ends their sessions, tokens and streams, and nobody else’s', async ({ db, databaseUrl }) => {
  const { admin, member, workspace, otherWorkspace } = await makeTeam(db)
  await db.membership.create({ data: { userId: member.id, workspaceId: otherWorkspace.id, role: 'member' } })
  const tabs = [
    await openTab(db, databaseUrl, member, workspace),
    await openTab(db, databaseUrl, member, otherWorkspace),
  ]
  const adminCookie = headerOf(await startSession(db, admin.id))
  const tokens = [await makeToken(db, member, workspace.slug), await makeToken(db, member, otherWorkspace.slug)]

  await removeMember.perform({ db, caller: admin }, { workspace: workspace.slug, userId: member.id })
  for (const tab of tabs) {
    expect(await whoHas(db, tab.cookie)).toBeNull()
    expect(await tab.heard).toContain('event: revoked')
  }
  expect(await whoHas(db, adminCookie)).toEqual(admin)
  await db.membership.create({ data: { userId: member.id, workspaceId: workspace.id, role: 'member' } })
  expect(await Promise.all(tokens.map((each) => outcomeOfToken(db, each)))).toEqual(['unauthenticated', 'ok'])
})

test('a reset closes the account’s open streams', async ({ db, databaseUrl }) => {
  const { admin, member, workspace } = await makeTeam(db)
  const { link } = await createResetLink.perform(
    { db, caller: admin },
    { workspace: workspace.slug, userId: member.id },
  )
  const tab = await openTab(db, databaseUrl, member, workspace)
  await resetPassword.perform({ db, caller: null }, { token: tokenIn(link), password: 'a new password' })
  expect(await tab.heard).toContain('event: revoked')
})

test('a reset, and a change of password, end the account’s tokens in every workspace', async ({ db, databaseUrl }) => {
  const { admin, member, workspace, otherWorkspace } = await makeTeam(db)
  await db.membership.create({ data: { userId: member.id, workspaceId: otherWorkspace.id, role: 'member' } })
  const password = 'a new password'
  const token = tokenIn(await issueResetLink(databaseUrl, await emailOf(db, member)))
  const others = await makeToken(db, admin, workspace.slug)
  for (const change of [
    () => resetPassword.perform({ db, caller: null }, { token, password }),
    () => changePassword.perform({ db, caller: member }, { currentPassword: password, password, cookieHeader: '' }),
  ]) {
    const tokens = [await makeToken(db, member, workspace.slug), await makeToken(db, member, otherWorkspace.slug)]
    await change()
    const outcomes = await Promise.all([...tokens, others].map((each) => outcomeOfToken(db, each)))
    expect(outcomes).toEqual(['unauthenticated', 'unauthenticated', 'ok'])
  }
})
