import { expect, vi } from 'vitest'
import { environment } from '@/lib/server/core/environment'
import { sealKey } from '@/lib/server/llm/stored-provider'
import { makeScene } from '@/lib/server/core/testing/scene'
import { createWebhook } from '@/lib/server/webhooks/webhooks'
import { sealCredential } from '@/lib/server/repositories/stored-remote'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { secretMismatch } from './secret-mismatch'

vi.stubEnv('GROUNDPLAN_INTERNAL_HOSTS', '127.0.0.1')

test('another secret is noticed once a credential depends on it', async ({ db, databaseUrl }) => {
  const { team, repositoryId } = await makeScene(db, { dir: '/srv/shop', commit: 'c'.repeat(40) })
  expect(await secretMismatch(databaseUrl, 'another secret')).toBeUndefined()

  const credential = sealCredential({ kind: 'token', token: 'for tests' }, team.workspace.id)
  await db.repository.update({ where: { id: repositoryId }, data: { name: 'billing', credential } })
  expect(await secretMismatch(databaseUrl, environment().secret)).toBeUndefined()
  expect(await secretMismatch(databaseUrl, 'another secret')).toContain('cannot decrypt the credentials of billing.')
})

test('a model’s key and a webhook count as credentials too', async ({ db, databaseUrl }) => {
  const { owner, workspace } = await makeTeam(db)
  const place = { workspaceId: workspace.id, address: 'https://models.example.test' }
  const sealedKey = sealKey('for tests', place)
  await db.modelProvider.create({ data: { ...place, version: '1', kind: 'anthropic', model: 'large', sealedKey } })
  await createWebhook.perform(
    { db, caller: owner },
    { workspace: workspace.slug, name: 'Chat', url: 'http://127.0.0.1/hook', format: 'slack', kinds: ['mention'] },
  )
  expect(await secretMismatch(databaseUrl, environment().secret)).toBeUndefined()
  expect(await secretMismatch(databaseUrl, 'another secret')).toContain('of large, the webhook to 127.0.0.1.')
})
