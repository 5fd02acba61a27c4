import { expect } from 'vitest'
import { findMentions } from '@/lib/engine/comments/mentions'
import { changeName } from '@/lib/server/accounts/own-account'
import { accountOf, emailOf, invite, outcomeOf } from '@/lib/server/accounts/testing/accounts'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { acceptInvitation, joinWithNewAccount } from './join'
import { listMembers } from './members'

const callMe = (db, caller, name) => outcomeOf(changeName.perform({ db, caller }, { name }))

test('nobody takes a name that passes for a teammate’s, a token’s or Groundplan’s', async ({ db }) => {
  const { member } = await makeTeam(db)
  const alike = ['Owner', 'OWNER', 'O wner.', 'Own\u200ber', '\u041ewner', '0wner', 'Ｏｗｎｅｒ', 'AdmIn', 'groundplan']
  for (const name of alike) expect(await callMe(db, member, name), name).toBe('conflict')
  for (const name of ['Owner (owner@example.test)', "Agent (Owner's token)", '\u200b', '\u3164']) {
    expect(await callMe(db, member, name), name).toBe('invalid')
  }
  for (const name of ['Outsider', 'Owner B', '成员', 'MEMBER']) expect(await callMe(db, member, name), name).toBe('ok')
})

test('a name stays with whoever acted under it, and of two who want one at once, one gets it', async ({ db }) => {
  const { member, admin } = await makeTeam(db)
  for (const name of ['Lead', 'Former lead']) await callMe(db, member, name)
  expect([await callMe(db, admin, 'Lead'), await callMe(db, member, 'Lead')]).toEqual(['conflict', 'ok'])
  const outcomes = await Promise.all([member, admin].map((person) => callMe(db, person, 'Chief')))
  expect(outcomes.sort()).toEqual(['conflict', 'ok'])
})

test('a namesake joins with their address after their name, and is mentioned apart', async ({ db }) => {
  const {
    owner,
    outsider,
    workspace: { slug: workspace },
  } = await makeTeam(db)
  const { token } = await invite(db, owner, workspace)
  await joinWithNewAccount.perform({ db, caller: null }, { ...accountOf('Owner'), token })
  const email = await emailOf(db, outsider)
  await callMe(db, outsider, 'Admin')
  await acceptInvitation.perform({ db, caller: outsider }, await invite(db, owner, workspace, 'member', email))
  const members = await listMembers.perform({ db, caller: owner }, { workspace })
  expect(members.slice(-2).map(({ name }) => name)).toEqual(['Owner (teammate@example.test)', `Admin (${email})`])
  const mentions = findMentions('@Owner and @Owner (teammate@example.test)', members)
  expect(mentions.map(({ people }) => people)).toMatchObject([[owner], [{ email: 'teammate@example.test' }]])
})
