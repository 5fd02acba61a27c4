import { expect, vi } from 'vitest'
import { connectedFolder, takeJobs } from '@/lib/server/repositories/testing/connected'
import { test } from '@/lib/server/testing/database'
import { connectHost, disconnectHost, setPosting } from './host-settings'
import { pollHosts } from './poll-hosts'
import { startBareHost } from './testing/stand-in'

vi.stubEnv('GROUNDPLAN_INTERNAL_HOSTS', '127.0.0.1')

test('a host is polled once a minute, unless its webhook is heard and all is well', async ({ db }) => {
  const { asAdmin, repositoryId } = await connectedFolder(db, { 'a.txt': 'a' })
  await connectHost.perform(asAdmin, { repositoryId, kind: 'github', ...(await startBareHost()) })
  async function polled(changes: object) {
    await takeJobs(db)
    await db.codeHost.updateMany({ data: changes })
    await pollHosts(db)
    return takeJobs(db)
  }
  const attemptedAt = new Date(Date.now() - 60_000)
  expect([await polled({ attemptedAt }), await polled({ problem: null })]).toEqual([['sync-host'], []])
  await db.repository.updateMany({ data: { webhookSeenAt: new Date() } })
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
