import { expect } from 'vitest'
import { awaitingSignOff } from '@/lib/engine/reviews/testing/reviewed'
import { KEY, restClient } from '@/lib/server/api/testing/api-scene'
import { waitingOn } from '@/lib/server/inbox/waiting-on'
import { changeRole } from '@/lib/server/members/members'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { checkAbsences } from '@/lib/server/tasks/absences'
import { test } from '@/lib/server/testing/database'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { changePathRules, readCodeOwners } from './path-rules'
import { connectedFolder } from './testing/connected'

test('a rule reaches the inbox of a plan that waits, and follows its member’s role', async ({ db }) => {
  const { team, asAdmin, workspace, repositoryId } = await connectedFolder(db, { 'a.ts': 'a' })
  await storePlan(db, repositoryId, awaitingSignOff())
  const api = restClient(db, (await makeToken(db, team.owner, workspace)).secret)
  const save = (changes = {}) =>
    changePathRules.perform(asAdmin, {
      repositoryId,
      save: [{ id: 'r1', paths: [' ./src\\export/ '], memberIds: [team.member.id], ...changes }],
    })
  async function asked() {
    const counts = [team.member, team.admin].map(async ({ id }) =>
      db.inboxItem.count({ where: await waitingOn(db, team.workspace.id, id) }),
    )
    return Promise.all(counts)
  }
  await expect(save({ memberIds: [team.viewer.id] })).rejects.toThrow('a viewer cannot')
  await expect(save({ paths: ['!/docs/'] })).rejects.toThrow('at least one path')
  await expect(save({ paths: ['src/a.ts, src/b.ts'] })).rejects.toThrow('one path on each line')
  await save()
  await save()
  expect(await db.auditEvent.count({ where: { type: 'repository.sign-off-changed' } })).toBe(1)
  expect(await asked()).toEqual([1, 0])
  expect((await api('GET /repositories')).body.items[0].signOffRules).toEqual([
    { paths: ['/src/export/'], members: [team.member.name] },
  ])
  expect((await api(`GET /plans/${KEY}`)).body.signOff).toMatchObject({
    status: 'waiting',
    awaited: [team.member.name],
  })

  for (const [role, inboxes] of [
    ['viewer', [0, 1]],
    ['member', [1, 0]],
  ] as const) {
    await changeRole.perform(asAdmin, { workspace, userId: team.member.id, role })
    await checkAbsences(db)
    expect(await asked()).toEqual(inboxes)
  }
  await changePathRules.perform(asAdmin, { repositoryId, remove: ['r1'] })
  expect(await asked()).toEqual([0, 0])
})

test('CODEOWNERS is offered with the member that each owner is, if any', async ({ db }) => {
  const { team, asAdmin, repositoryId, origin, fetch } = await connectedFolder(db, { 'a.ts': 'a' })
  expect(await readCodeOwners.perform(asAdmin, { repositoryId })).toBeNull()
  const { email } = await db.user.findUniqueOrThrow({ where: { id: team.admin.id } })
  await origin.commit({ '.github/CODEOWNERS': `* ${email}\r\n/db/ @member @viewer @shop/data\r\n` })
  await fetch()
  const { path, owners } = await readCodeOwners.perform(asAdmin, { repositoryId })
  expect(path).toBe('.github/CODEOWNERS')
  expect(owners.map(({ memberId }) => memberId)).toEqual([team.admin.id, team.member.id, null, null])
})
