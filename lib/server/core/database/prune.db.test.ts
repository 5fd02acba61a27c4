import { expect } from 'vitest'
import { apiScene } from '@/lib/server/api/testing/api-scene'
import { enqueue } from '@/lib/server/core/jobs'
import { test } from '@/lib/server/testing/database'
import { prune } from './prune'

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000)

test('a repeated write changes nothing for 30 days, and then its key is free for another', async ({ db }) => {
  const { api, plan } = await apiScene(db)
  const key = (name: string) => ({ 'Idempotency-Key': name })
  const create = async () => (await api('POST /plans', { request: 'Drop exports' }, key('plan'))).body.id
  const comment = (text: string) => api(`POST /plans/${plan.key}/comments`, { text }, key('comment'))
  async function pruneAfter(days: number) {
    await db.idempotencyKey.updateMany({ data: { createdAt: daysAgo(days) } })
    await db.commandReceipt.updateMany({ data: { createdAt: daysAgo(days) } })
    await prune(db)
  }
  const first = await create()
  await comment('One')
  await pruneAfter(29)
  expect([await create(), (await comment('Two')).status]).toEqual([first, 409])
  await pruneAfter(31)
  expect([await db.idempotencyKey.count(), await db.commandReceipt.count()]).toEqual([0, 0])
  await comment('Two')
  expect((await db.comment.findMany()).map(({ text }) => text).sort()).toEqual(['One', 'Two'])
})

test('expired sessions and links go, with old deliveries and jobs that failed long ago', async ({ db }) => {
  await apiScene(db)
  const [{ id: userId }, { id: workspaceId }] = [await db.user.findFirst(), await db.workspace.findFirst()]
  const { id: webhookId } = await db.webhook.create({
    data: { workspaceId, name: '', sealedUrl: '', host: '', sealedSecret: '', format: 'json' },
  })
  await db.$executeRaw`DELETE FROM graphile_worker._private_jobs`
  for (const [id, days] of [['kept', -1] as const, ['gone', 1] as const]) {
    const [expiresAt, createdAt] = [daysAgo(days), daysAgo(30 + days)]
    await db.session.create({ data: { id, tokenHash: id, userId, expiresAt } })
    await db.resetLink.create({ data: { tokenHash: id, userId, source: 'email', expiresAt } })
    await db.webhookDelivery.create({ data: { id, webhookId, summary: '', body: '', createdAt } })
    await enqueue(db, { name: 'read-back', repositoryId: id }, createdAt)
  }
  await db.$executeRaw`UPDATE graphile_worker._private_jobs SET attempts = max_attempts`
  await enqueue(db, { name: 'read-back', repositoryId: 'waiting' }, daysAgo(40))
  await prune(db)
  expect(await db.session.findMany()).toMatchObject([{ id: 'kept' }])
  expect(await db.resetLink.findMany()).toMatchObject([{ tokenHash: 'kept' }])
  expect(await db.webhookDelivery.findMany()).toMatchObject([{ id: 'kept' }])
  expect(
    await db.$queryRaw`SELECT payload ->> 'repositoryId' AS name FROM graphile_worker._private_jobs ORDER BY id`,
  ).toEqual([{ name: 'kept' }, { name: 'waiting' }])
})
