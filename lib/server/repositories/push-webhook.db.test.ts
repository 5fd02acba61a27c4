import { createHmac } from 'node:crypto'
import { expect } from 'vitest'
import type { Database } from '@/lib/server/core/database/client'
import { readRepositorySettings } from './policy-settings'
import { replaceWebhookSecret } from './remote-settings'
import { test } from '@/lib/server/testing/database'
import { receiveWebhook } from './push-webhook'
import { connectedFolder, takeJobs } from './testing/connected'

const BODY = '{"ref":"refs/heads/main"}'
const sign = (secret: string, body = BODY) => createHmac('sha256', secret).update(body).digest('hex')

async function hooked(db: Database) {
  const { asAdmin, repositoryId } = await connectedFolder(db, { 'a.txt': 'a' })
  await takeJobs(db)
  const webhook = async () => (await readRepositorySettings.perform(asAdmin, { repositoryId })).webhook
  const { url, secret } = await webhook()
  const send = (headers: Record<string, string>, body = BODY, id = repositoryId) =>
    receiveWebhook(db, id, new Request(url, { method: 'POST', headers, body }))
  return { asAdmin, repositoryId, webhook, secret, send }
}

test('a push from GitHub, Gitea, GitLab or Bitbucket queues a fetch', async ({ db }) => {
  const { secret, send, webhook } = await hooked(db)
  const forms = {
    'X-Hub-Signature-256': `sha256=${sign(secret)}`,
    'X-Gitea-Signature': sign(secret),
    'X-Gitlab-Token': secret,
    'X-Hub-Signature': `sha256=${sign(secret)}`,
  }
  for (const [name, value] of Object.entries(forms)) {
    await send({ [name]: value })
    expect(await takeJobs(db)).toEqual(['sync-repository'])
  }
  expect((await webhook()).seenAt).not.toBeNull()
})

test('an unsigned, wrongly signed, altered or misaddressed push queues nothing', async ({ db }) => {
  const { secret, send } = await hooked(db)
  const signed = { 'X-Hub-Signature-256': `sha256=${sign(secret)}` }
  for (const attempt of [
    () => send({}),
    () => send({ 'X-Gitlab-Token': '' }),
    () => send({ 'X-Gitea-Signature': sign('another secret') }),
    () => send(signed, `${BODY} `),
    () => send(signed, BODY, 'no-such-repository'),
    () => send(signed, BODY, '\0'),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ refusal: { code: 'unauthenticated' } })
  }
  expect(await takeJobs(db)).toEqual([])
})

test('a body past the limit is refused', async ({ db }) => {
  const { secret, send } = await hooked(db)
  const body = 'x'.repeat(25 * 1024 * 1024 + 1)
  await expect(send({ 'X-Gitea-Signature': sign(secret, body) }, body)).rejects.toThrow(/at most 25 MB/)
})

test('a replaced secret stops working', async ({ db }) => {
  const { secret, send, webhook, asAdmin, repositoryId } = await hooked(db)
  await replaceWebhookSecret.perform(asAdmin, { repositoryId })
  await expect(send({ 'X-Gitlab-Token': secret })).rejects.toThrow(/does not match/)
  await send({ 'X-Gitlab-Token': (await webhook()).secret })
  expect(await takeJobs(db)).toEqual(['sync-repository'])
})
