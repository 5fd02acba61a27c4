import { createHmac } from 'node:crypto'
import { expect, vi } from 'vitest'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { receiveWebhook, webhookOf } from '@/lib/server/repositories/push-webhook'
import { connectedFolder, takeJobs } from '@/lib/server/repositories/testing/connected'
import { test } from '@/lib/server/testing/database'
import { connectHost, disconnectHost, setPosting } from './host-settings'
import { pollHosts } from './poll-hosts'
import { startBareHost } from './testing/stand-in'

vi.stubEnv('GROUNDPLAN_INTERNAL_HOSTS', '127.0.0.1')

test('a host with open plans is polled once a minute, unless its webhook tells of pull requests', async ({ db }) => {
  const { asAdmin, repositoryId } = await connectedFolder(db, { 'a.txt': 'a' })
  await connectHost.perform(asAdmin, { repositoryId, kind: 'github', ...(await startBareHost()) })
  async function polled(changes: object) {
    await takeJobs(db)
    await db.codeHost.updateMany({ data: changes })
    await pollHosts(db)
    return takeJobs(db)
  }
  const attemptedAt = new Date(Date.now() - 60_000)
  expect(await polled({ attemptedAt })).toEqual([])
  await storePlan(db, repositoryId, makePlan())
  expect([await polled({ attemptedAt }), await polled({ problem: null })]).toEqual([['sync-host'], []])
  function deliver(event: string) {
    const signature = createHmac('sha256', webhookOf({ id: repositoryId, webhookVersion: 1 }).secret).digest('hex')
    const headers = { 'x-github-event': event, 'x-hub-signature-256': `sha256=${signature}` }
    return receiveWebhook(db, repositoryId, new Request('http://localhost', { method: 'POST', headers }))
  }
  await deliver('push')
  expect(await polled({ attemptedAt })).toEqual(['sync-host'])
  await deliver('pull_request')
  expect([await polled({ attemptedAt }), await polled({ problem: 'It is down.' })]).toEqual([[], ['sync-host']])
})

test('posting outlasts a new token, but not a move to another site', async ({ db }) => {
  const { asAdmin, repositoryId, view } = await connectedFolder(db, { 'a.txt': 'a' })
  const [first, second] = [await startBareHost(), await startBareHost()]
  async function postingAt(host: typeof first) {
    await connectHost.perform(asAdmin, { repositoryId, kind: 'github', ...host })
    return (await view()).host?.posting
  }
  expect(await postingAt(first)).toBe('off')
  await setPosting.perform(asAdmin, { repositoryId, posting: 'plans' })
  expect([await postingAt(first), await postingAt(second)]).toEqual(['plans', 'off'])
  await expect(postingAt({ ...first, token: '' })).rejects.toThrow('Give a token')
  await disconnectHost.perform(asAdmin, { repositoryId })
  expect((await view()).host).toBeNull()
})
