import { expect } from 'vitest'
import { accountOf, emailOf, firstRun, invite, outcomeOf, story } from '@/lib/server/accounts/testing/accounts'
import { signIn } from '@/lib/server/auth/sign-in'
import type { Database } from '@/lib/server/core/database/client'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { listInvitations, revokeInvitation } from './invitations'
import { acceptInvitation, joinWithNewAccount, previewInvitation } from './join'
import { changeRole, removeMember } from './members'

function join(db: Database, token: string, name = 'Teammate') {
  return joinWithNewAccount.perform({ db, caller: null }, { ...accountOf(name), token })
}

test('a link makes an account that can sign in, in the role that it names, once', async ({ db }) => {
  const { owner, workspace } = await firstRun(db)
  const { token } = await invite(db, owner, workspace, 'viewer')
  const stranger = { db, caller: null }
  expect(await previewInvitation.perform(stranger, { token })).toMatchObject({ role: 'viewer', invitedBy: 'Owner' })
  expect(await join(db, token)).toEqual({ slug: workspace })
  expect(await outcomeOf(signIn.perform(stranger, accountOf('Teammate')))).toBe('ok')
  expect(await db.membership.count({ where: { role: 'viewer' } })).toBe(1)
  expect((await story(db)).slice(1)).toEqual([
    'Owner invited teammate@example.test as a viewer',
    'Teammate joined as a viewer, invited by Owner',
  ])
  expect(await outcomeOf(join(db, token, 'Another'))).toBe('not_found')
})

test('of several people who use one link at once, one joins and the rest get no account', async ({ db }) => {
  const { owner, workspace } = await firstRun(db)
  const { token } = await invite(db, owner, workspace)
  const outcomes = await Promise.all(['One', 'Two', 'Three'].map((name) => outcomeOf(join(db, token, name))))
  expect(outcomes.filter((outcome) => outcome === 'ok')).toHaveLength(1)
  expect([await db.user.count(), await db.membership.count()]).toEqual([2, 2])
})

test('the token is in neither the database nor the audit log', async ({ db }) => {
  const { owner, workspace } = await makeTeam(db)
  const { token } = await invite(db, owner, workspace.slug)
  const stored = [await db.invitation.findMany(), await db.auditEvent.findMany({ omit: { id: true } })]
  expect(JSON.stringify(stored)).not.toContain(token)
})

test('an expired or revoked link lets nobody in, and is no longer listed', async ({ db }) => {
  const team = await makeTeam(db)
  const [call, workspace] = [{ db, caller: team.admin }, team.workspace.slug]
  const make = () => invite(db, team.admin, workspace)
  const [expired, revoked, open] = [await make(), await make(), await make()]
  await db.invitation.update({ where: { id: expired.id }, data: { expiresAt: new Date(Date.now() - 1) } })
  await revokeInvitation.perform(call, { workspace, invitationId: revoked.id })
  await expect(join(db, expired.token)).rejects.toThrow('This link has expired.')
  await expect(join(db, revoked.token)).rejects.toThrow('was revoked')
  expect((await listInvitations.perform(call, { workspace })).map(({ id }) => id)).toEqual([open.id])
})

test('a link admits only its address, whatever its holder types or is signed in as', async ({ db }) => {
  const { owner, outsider, workspace } = await makeTeam(db)
  const { token } = await invite(db, owner, workspace.slug, 'member', ' Teammate@Example.test')
  await invite(db, owner, workspace.slug, 'admin')
  await expect(acceptInvitation.perform({ db, caller: outsider }, { token })).rejects.toThrow('is for teammate@')
  await join(db, token, 'Lead')
  expect(await db.user.findFirst({ where: { name: 'Lead' } })).toMatchObject({ email: 'teammate@example.test' })
  expect(await db.invitation.count()).toBe(0)
  await expect(invite(db, owner, workspace.slug)).rejects.toThrow('in this workspace already')
})

test('a link takes over no account that has its address, and stays good', async ({ db }) => {
  const { owner, outsider, workspace } = await makeTeam(db)
  const { token } = await invite(db, owner, workspace.slug, 'member', await emailOf(db, outsider))
  expect(await previewInvitation.perform({ db, caller: null }, { token })).toMatchObject({ hasAccount: true })
  await expect(join(db, token)).rejects.toMatchObject({ refusal: { code: 'conflict', field: 'email' } })
  expect(await outcomeOf(acceptInvitation.perform({ db, caller: outsider }, { token }))).toBe('ok')
})

test('a signed-in account joins by a link, but a member cannot change role by one', async ({ db }) => {
  const { owner, viewer, outsider, workspace } = await makeTeam(db)
  const { token } = await invite(db, owner, workspace.slug, 'admin', await emailOf(db, outsider))
  expect(await outcomeOf(acceptInvitation.perform({ db, caller: null }, { token }))).toBe('unauthenticated')
  await acceptInvitation.perform({ db, caller: viewer }, { token })
  await acceptInvitation.perform({ db, caller: outsider }, { token })
  const roleOf = async (userId: string) =>
    (await db.membership.findFirstOrThrow({ where: { userId, workspaceId: workspace.id } })).role
  expect([await roleOf(viewer.id), await roleOf(outsider.id)]).toEqual(['viewer', 'admin'])
})

test('an admin neither invites an owner nor revokes such a link; nor does another workspace', async ({ db }) => {
  const { owner, admin, outsider, workspace, otherWorkspace } = await makeTeam(db)
  expect(await outcomeOf(invite(db, admin, workspace.slug, 'owner'))).toBe('forbidden')
  const { id: invitationId } = await invite(db, owner, workspace.slug, 'owner')
  const byAdmin = revokeInvitation.perform({ db, caller: admin }, { workspace: workspace.slug, invitationId })
  expect(await outcomeOf(byAdmin)).toBe('forbidden')
  const byOutsider = revokeInvitation.perform(
    { db, caller: outsider },
    { workspace: otherWorkspace.slug, invitationId },
  )
  expect(await outcomeOf(byOutsider)).toBe('not_found')
})

test('links stop working when their maker can no longer give them', async ({ db }) => {
  const team = await makeTeam(db)
  const [call, target] = [
    { db, caller: team.owner },
    { workspace: team.workspace.slug, userId: team.admin.id },
  ]
  await changeRole.perform(call, { ...target, role: 'owner' })
  for (const role of ['owner', 'admin'] as const) await invite(db, team.admin, target.workspace, role)
  await invite(db, team.owner, target.workspace, 'viewer')
  const open = async () => (await listInvitations.perform(call, target)).map(({ role }) => role).sort()

  await changeRole.perform(call, { ...target, role: 'admin' })
  expect(await open()).toEqual(['admin', 'viewer'])
  await removeMember.perform(call, target)
  expect(await open()).toEqual(['viewer'])
  expect((await story(db)).at(-1)).toBe('Groundplan revoked an invitation that Admin can no longer give')
})
