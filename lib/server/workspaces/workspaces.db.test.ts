import { expect } from 'vitest'
import type { Person } from '@/lib/engine/plan/person'
import type { Role } from '@/lib/engine/roles'
import { emailOf, invite, outcomeOf, story } from '@/lib/server/accounts/testing/accounts'
import type { Database } from '@/lib/server/core/database/client'
import { acceptInvitation } from '@/lib/server/members/join'
import { changeRole } from '@/lib/server/members/members'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { createWorkspace, getWorkspace, renameWorkspace, setSelfApproval } from './workspaces'

test('only an owner creates a workspace, and equal names get different addresses', async ({ db }) => {
  const { owner, admin, workspace } = await makeTeam(db)
  const create = (caller: Person) => createWorkspace.perform({ db, caller }, { name: 'Mobile App' })
  expect(await outcomeOf(create(admin))).toBe('forbidden')
  const slugs = (await Promise.all([create(owner), create(owner)])).map(({ slug }) => slug).sort()
  expect(slugs).toEqual(['mobile-app', expect.stringMatching(/^mobile-app-\w{4}$/)])
  const others = async (caller: Person) =>
    (await getWorkspace.perform({ db, caller }, { workspace: workspace.slug })).otherWorkspaces
  expect([(await others(owner)).length, (await others(admin)).length]).toEqual([2, 0])
})

test('a rename keeps the address, and is audited once', async ({ db }) => {
  const team = await makeTeam(db)
  const [call, workspace] = [{ db, caller: team.admin }, team.workspace.slug]
  await renameWorkspace.perform(call, { workspace, name: ' Platform\n team ' })
  await renameWorkspace.perform(call, { workspace, name: 'Platform team' })
  expect(await getWorkspace.perform(call, { workspace })).toMatchObject({ name: 'Platform team' })
  expect(await story(db)).toEqual(['Admin renamed the workspace to “Platform team”'])
})

async function soloWorkspace(db: Database) {
  const team = await makeTeam(db)
  const call = { db, caller: team.owner }
  const { slug: workspace } = await createWorkspace.perform(call, { name: 'Solo' })
  const admit = async (caller: Person, role: Role) =>
    acceptInvitation.perform({ db, caller }, await invite(db, team.owner, workspace, role, await emailOf(db, caller)))
  const selfApproval = async () => (await getWorkspace.perform(call, { workspace })).allowSelfApproval
  return { team, call, workspace, admit, selfApproval }
}

test('self-approval turns itself off at the second member, and an admin’s later choice stands', async ({ db }) => {
  const { team, call, workspace, admit, selfApproval } = await soloWorkspace(db)
  expect(await selfApproval()).toBe(true)
  await admit(team.member, 'member')
  expect(await selfApproval()).toBe(false)
  await setSelfApproval.perform(call, { workspace, allow: true })
  await admit(team.viewer, 'viewer')
  await admit(team.admin, 'admin')
  expect(await selfApproval()).toBe(true)
  expect((await story(db)).filter((line) => line.includes('self-approval'))).toEqual([
    'Groundplan turned self-approval off, as a second member joined',
    'Owner turned self-approval on',
  ])
})

test('a viewer cannot approve, so self-approval lasts until they become a member', async ({ db }) => {
  const { team, call, workspace, admit, selfApproval } = await soloWorkspace(db)
  await admit(team.viewer, 'viewer')
  expect(await selfApproval()).toBe(true)
  await changeRole.perform(call, { workspace, userId: team.viewer.id, role: 'member' })
  expect(await selfApproval()).toBe(false)
})
