import { readdirSync, readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { after, makeCitation, makePlan } from '@/lib/engine/testing/make-plan'
import { withConnection } from '@/lib/server/core/database/administration'
import { dismissInboxItem } from './inbox'
import { test } from '@/lib/server/testing/database'
import { arrangeTeam, blockedPlan, JUSTIFY } from './testing/arrange-team'

test('who is asked follows roles and self-approval, though the plan has not changed', async ({ db }) => {
  const { send, counts, owner, admin, member, viewer, team } = await arrangeTeam(db, blockedPlan())
  await send(member, JUSTIFY)
  expect(await counts()).toEqual([1, 1, 0, 0])
  await db.membership.updateMany({ where: { userId: admin.id }, data: { role: 'viewer' } })
  await db.membership.updateMany({ where: { userId: viewer.id }, data: { role: 'member' } })
  expect(await counts()).toEqual([1, 0, 0, 1])
  await db.workspace.update({ where: { id: team.workspace.id }, data: { allowSelfApproval: true } })
  expect(await counts()).toEqual([1, 0, 1, 1])
  await send(owner, { type: 'end', as: 'archived' })
  expect(await counts()).toEqual([0, 0, 0, 0])
})

test('what holds a plan up comes first, and a long inbox is listed in part but counted whole', async ({ db }) => {
  const { send, comment, inbox, owner, member } = await arrangeTeam(db, blockedPlan())
  const first = await comment(member, '@Owner one')
  await comment(member, '@Owner two')
  await send(member, JUSTIFY)
  expect(await inbox(owner, { perKind: 1 })).toMatchObject({
    total: 3,
    items: [{ kind: 'justification', by: 'Member' }, { id: first }],
  })
  expect((await inbox(member)).sent).toMatchObject([{ kind: 'justification', personIds: [] }])
})

test('what waits on a person is not also listed as waiting for a teammate', async ({ db }) => {
  const { send, inbox, owner, member } = await arrangeTeam(db, slicedPlan())
  for (const person of [owner, member])
    await send(person, { type: 'proposeWork', unitId: 'u1', criterion: `${person.name} is told`, reason: 'Nobody is.' })
  expect(await inbox(owner)).toMatchObject({ items: [{ kind: 'proposed-work' }, { kind: 'proposed-work' }], sent: [] })
})

test('a mention is dismissed for one person and for good, and a justification cannot be', async ({ db }) => {
  const { send, comment, counts, owner, member, planId } = await arrangeTeam(db, blockedPlan())
  const dismiss = (kind, id) => dismissInboxItem.perform({ db, caller: owner }, { planId, kind, id })
  await dismiss('mention', await comment(member, '@Owner @Viewer look'))
  const { justifications } = await send(member, JUSTIFY)
  await expect(dismiss('justification', justifications[0].id)).rejects.toThrow('waits for an answer')
  expect(await counts()).toEqual([1, 1, 0, 1])
})

test('the migration finds the inbox items and files of plans that were stored before it', async ({
  db,
  databaseUrl,
}) => {
  const { addPlan } = await arrangeTeam(db, after(blockedPlan(), JUSTIFY))
  const sliced = after(makePlan(), { type: 'createTasks' })
  await addPlan({
    ...sliced,
    key: '2027-01-04-002',
    citations: [{ ...makeCitation('cited.ts'), id: 'c', unitId: 'u1', drift: null }],
  })
  await addPlan({ ...after(makePlan(), { type: 'end', as: 'archived' }), key: '2027-01-04-003' })
  const derived = async () => ({
    // The migration has the words of its time, which the plan's next change replaces.
    items: await db.inboxItem.findMany({ where: { kind: 'justification' }, omit: { at: true, summary: true } }),
    files: await db.planFile.findMany({ orderBy: [{ planId: 'asc' }, { path: 'asc' }] }),
  })
  const stored = await derived()
  expect([stored.items.length, stored.files.length > 10]).toEqual([1, true])

  const folder = readdirSync('prisma/migrations').find((name) => name.endsWith('_collaboration'))
  const sql = readFileSync(`prisma/migrations/${folder}/migration.sql`, 'utf8')
  await withConnection(databaseUrl, (client) =>
    client.query(`TRUNCATE "InboxItem", "PlanFile"; ${sql.slice(sql.indexOf('INSERT INTO'))}`),
  )
  expect(await derived()).toEqual(stored)
})
