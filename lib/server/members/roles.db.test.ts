import { expect } from 'vitest'
import { outcomeOf, story } from '@/lib/server/accounts/testing/accounts'
import { withConnection } from '@/lib/server/core/database/administration'
import { LIVE_CHANNEL } from '@/lib/server/live/announce'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { changeRole, leaveWorkspace, listMembers, removeMember } from './members'

test('role changes, removals and departures take effect and are audited', async ({ db }) => {
  const {
    admin,
    member,
    viewer,
    workspace: { slug: workspace },
  } = await makeTeam(db)
  const call = { db, caller: admin }
  await changeRole.perform(call, { workspace, userId: viewer.id, role: 'admin' })
  await changeRole.perform(call, { workspace, userId: viewer.id, role: 'admin' })
  await removeMember.perform(call, { workspace, userId: member.id })
  await leaveWorkspace.perform(call, { workspace })

  const left = await listMembers.perform({ db, caller: viewer }, { workspace })
  expect(left.map(({ name, role }) => `${name}: ${role}`).sort()).toEqual(['Owner: owner', 'Viewer: admin'])
  expect(await story(db)).toEqual(['Admin made Viewer an admin', 'Admin removed Member', 'Admin left the workspace'])
  expect(await outcomeOf(listMembers.perform({ db, caller: member }, { workspace }))).toBe('not_found')
})

test('a change wakes the workspace’s browsers', async ({ db, databaseUrl }) => {
  const { viewer, workspace } = await makeTeam(db)
  await withConnection(databaseUrl, async (client) => {
    const heard = new Promise<string>((resolve) => client.once('notification', ({ payload = '' }) => resolve(payload)))
    await client.query(`LISTEN ${LIVE_CHANNEL}`)
    await leaveWorkspace.perform({ db, caller: viewer }, { workspace: workspace.slug })
    expect(JSON.parse(await heard)).toEqual({ topic: 'workspace', workspaceId: workspace.id })
  })
})

test('an admin cannot touch an owner, make one, or reach outside the workspace', async ({ db }) => {
  const {
    owner,
    admin,
    outsider,
    workspace: { slug: workspace },
  } = await makeTeam(db)
  const call = { db, caller: admin }
  expect([
    await outcomeOf(changeRole.perform(call, { workspace, userId: owner.id, role: 'member' })),
    await outcomeOf(removeMember.perform(call, { workspace, userId: owner.id })),
    await outcomeOf(changeRole.perform(call, { workspace, userId: admin.id, role: 'owner' })),
    await outcomeOf(changeRole.perform(call, { workspace, userId: outsider.id, role: 'member' })),
  ]).toEqual(['forbidden', 'forbidden', 'forbidden', 'not_found'])
  expect(await story(db)).toEqual([])
})

test('the last owner can neither step down, be removed nor leave', async ({ db }) => {
  const {
    owner,
    workspace: { slug: workspace },
  } = await makeTeam(db)
  const call = { db, caller: owner }
  expect([
    await outcomeOf(changeRole.perform(call, { workspace, userId: owner.id, role: 'admin' })),
    await outcomeOf(removeMember.perform(call, { workspace, userId: owner.id })),
    await outcomeOf(leaveWorkspace.perform(call, { workspace })),
  ]).toEqual(['conflict', 'conflict', 'conflict'])
})

test('when every owner leaves at once, one stays', async ({ db }) => {
  const { owner, admin, member, viewer, workspace } = await makeTeam(db)
  await db.membership.updateMany({ data: { role: 'owner' } })
  const leaving = [owner, admin, member, viewer].map((caller) =>
    outcomeOf(leaveWorkspace.perform({ db, caller }, { workspace: workspace.slug })),
  )
  expect((await Promise.all(leaving)).sort()).toEqual(['conflict', 'ok', 'ok', 'ok'])
})

test('of two admins who remove each other at once, one stays', async ({ db }) => {
  const {
    admin,
    member,
    workspace: { slug: workspace },
  } = await makeTeam(db)
  await db.membership.updateMany({ where: { userId: member.id }, data: { role: 'admin' } })
  const outcomes = await Promise.all([
    outcomeOf(removeMember.perform({ db, caller: admin }, { workspace, userId: member.id })),
    outcomeOf(removeMember.perform({ db, caller: member }, { workspace, userId: admin.id })),
  ])
  expect(outcomes.sort()).toEqual(['not_found', 'ok'])
})
