import { createHmac } from 'node:crypto'
import { expect, onTestFinished, vi } from 'vitest'
import { INBOX_KINDS } from '@/lib/engine/inbox/inbox-item'
import { arrangeTeam, blockedPlan, JUSTIFY } from '@/lib/server/inbox/testing/arrange-team'
import { test } from '@/lib/server/testing/database'
import { SECRET_PATH, startReceiver } from '@/lib/server/webhooks/testing/receiver'
import {
  changeWebhook,
  createWebhook,
  listWebhooks,
  removeWebhook,
  sendTestDelivery,
} from '@/lib/server/webhooks/webhooks'
import { deliverWebhook } from './deliver-webhook'

vi.stubEnv('GROUNDPLAN_INTERNAL_HOSTS', '127.0.0.1')

async function arrange(db, { answers = [], kinds = [...INBOX_KINDS] } = {}) {
  const [scene, receiver] = [await arrangeTeam(db, blockedPlan()), await startReceiver(answers)]
  onTestFinished(receiver.stop)
  const [call, { workspace }] = [{ db, caller: scene.admin }, scene]
  const { id: webhookId, secret } = await createWebhook.perform(call, {
    workspace,
    url: receiver.url,
    format: 'json',
    kinds,
  })

  /** Runs the queued deliveries now, and gives the time for which each was queued. */
  async function work() {
    const jobs = await db.$queryRaw`
      DELETE FROM graphile_worker._private_jobs WHERE payload->>'name' = 'deliver-webhook' RETURNING payload, run_at`
    for (const { payload } of jobs) await deliverWebhook(db, payload)
    return jobs.map(({ run_at }) => run_at)
  }
  const listed = async () => (await listWebhooks.perform(call, { workspace }))[0]
  return { ...scene, received: receiver.received, call, webhookId, secret, work, listed }
}

test('a new inbox item is delivered once, signed, naming who is asked', async ({ db }) => {
  const { send, work, received, secret, owner, admin, member } = await arrange(db)
  await send(member, JUSTIFY)
  await send(member, { type: 'edit', field: 'plan.mode', value: 'detailed', version: 0 })
  expect(await db.inboxItem.count()).toBe(1)
  await work()
  expect(received).toHaveLength(1)
  const [{ headers, body }] = received
  const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`
  const key = Buffer.from(secret.replace('whsec_', ''), 'base64')
  expect(headers['webhook-signature']).toBe(`v1,${createHmac('sha256', key).update(signed).digest('base64')}`)
  expect(JSON.parse(body)).toMatchObject({
    type: 'inbox.waiting',
    data: { plan: { key: '2027-01-04-001' }, items: [{ kind: 'justification', by: member, waitsOn: [admin, owner] }] },
  })
})

test('a webhook hears only of the kinds that it chose', async ({ db }) => {
  const { send, comment, work, received, member } = await arrange(db, { kinds: ['mention'] })
  await send(member, JUSTIFY)
  await comment(member, '@Viewer look')
  await work()
  expect(received.map(({ body }) => JSON.parse(body).data.items[0].kind)).toEqual(['mention'])
})

test('an edit keeps the URL unless another is given, and a refused URL changes nothing', async ({ db }) => {
  const { call, webhookId, work, received, listed, send, member } = await arrange(db, { kinds: ['mention'] })
  const change = (url, format) => changeWebhook.perform(call, { webhookId, url, format, kinds: ['justification'] })
  await change(' ', 'slack')
  await send(member, JUSTIFY)
  await work()
  expect(received.map(({ body }) => Object.keys(JSON.parse(body)))).toEqual([['text']])

  await expect(change('not a URL', 'json')).rejects.toThrow('not a web address')
  expect(await listed()).toMatchObject({ format: 'slack', kinds: ['justification'] })

  const moved = await startReceiver()
  onTestFinished(moved.stop)
  await change(moved.url, 'json')
  await sendTestDelivery.perform(call, { webhookId })
  await work()
  expect([received.length, moved.received.length]).toEqual([1, 1])
  expect(JSON.stringify(await db.auditEvent.findMany({ omit: { id: true } }))).not.toContain(SECRET_PATH)
})

test('a failed delivery is queued for later under the same id, until it arrives', async ({ db }) => {
  const { call, webhookId, work, listed, received } = await arrange(db, { answers: [500] })
  await sendTestDelivery.perform(call, { webhookId })
  await work()
  const [{ id: deliveryId, retryAt, ...first }] = (await listed()).deliveries
  expect(first).toMatchObject({ status: 'pending', attempts: 1, outcome: 'Answered 500.' })
  await deliverWebhook(db, { name: 'deliver-webhook', deliveryId, attempt: 1 })
  expect(received, 'a job that runs twice sends once').toHaveLength(1)
  expect(await work()).toEqual([new Date(retryAt)])
  expect((await listed()).deliveries).toMatchObject([{ status: 'delivered', attempts: 2, retryAt: null }])
  expect(received.map(({ headers }) => headers['webhook-id'])).toEqual([deliveryId, deliveryId])
})

test('a delivery fails for good after eight attempts', async ({ db }) => {
  const { call, webhookId, work, listed } = await arrange(db, { answers: Array(10).fill(503) })
  await sendTestDelivery.perform(call, { webhookId })
  while ((await work()).length > 0);
  expect((await listed()).deliveries).toMatchObject([{ status: 'failed', attempts: 8 }])
})

test('410 stops a webhook, with what waited, until a test gets through', async ({ db }) => {
  const { call, webhookId, work, listed, received, send, member } = await arrange(db, { answers: [410] })
  await sendTestDelivery.perform(call, { webhookId })
  await sendTestDelivery.perform(call, { webhookId })
  await work()
  await send(member, JUSTIFY)
  expect([await work(), received.length]).toEqual([[], 1])
  expect(await listed()).toMatchObject({ isStopped: true, deliveries: [{ status: 'failed' }, { status: 'failed' }] })

  await sendTestDelivery.perform(call, { webhookId })
  await work()
  expect([(await listed()).isStopped, received.length]).toEqual([false, 2])
})

test('Retry-After holds back every delivery to that receiver, at no cost in attempts', async ({ db }) => {
  const { call, webhookId, work, listed, received } = await arrange(db, { answers: [[429, '3600']] })
  await sendTestDelivery.perform(call, { webhookId })
  await sendTestDelivery.perform(call, { webhookId })
  await work()
  expect((await work()).map((at) => Math.round((at - Date.now()) / 600_000))).toEqual([6, 6])
  expect(received).toHaveLength(1)

  await db.webhook.updateMany({ data: { pausedUntil: new Date(0) } })
  await work()
  const { deliveries } = await listed()
  expect(deliveries.map(({ status, attempts }) => `${status} ${attempts}`).sort()).toEqual([
    'delivered 1',
    'delivered 2',
  ])
})

test('a webhook has the name that it was given, or else its host', async ({ db }) => {
  const { call, webhookId, listed } = await arrange(db)
  expect((await listed()).name).toMatch(/^127\.0\.0\.1:\d+$/)
  await changeWebhook.perform(call, { webhookId, name: ' Reviews ', url: '', format: 'teams', kinds: ['review'] })
  expect(await listed()).toMatchObject({ name: 'Reviews', format: 'teams' })
})

test('a removed webhook gets none of the deliveries that waited', async ({ db }) => {
  const { call, webhookId, work, received } = await arrange(db)
  await sendTestDelivery.perform(call, { webhookId })
  await removeWebhook.perform(call, { webhookId })
  expect([(await work()).length, received]).toEqual([1, []])
})

test('neither the secret nor the URL is stored, audited or listed in the clear', async ({ db }) => {
  const { secret, listed } = await arrange(db)
  const kept = JSON.stringify([
    await db.webhook.findMany(),
    await db.auditEvent.findMany({ omit: { id: true } }),
    await listed(),
  ])
  expect(kept).toContain('127.0.0.1')
  expect(kept).not.toContain(secret.slice(6))
  expect(kept).not.toContain(SECRET_PATH)
})
