import { expect } from 'vitest'
import { environment } from '@/lib/server/environment'
import { makeScene } from '@/lib/server/operations/testing/scene'
import { sealCredential } from '@/lib/server/repositories/stored-remote'
import { test } from '@/lib/server/testing/database'
import { secretMismatch } from './secret-mismatch'

test('another secret is noticed once a credential depends on it', async ({ db, databaseUrl }) => {
  const { team, repositoryId } = await makeScene(db, { dir: '/srv/shop', commit: 'c'.repeat(40) })
  expect(await secretMismatch(databaseUrl, 'another secret')).toBeUndefined()

  const credential = sealCredential({ kind: 'token', token: 'for tests' }, team.workspace.id)
  await db.repository.update({ where: { id: repositoryId }, data: { name: 'billing', credential } })
  expect(await secretMismatch(databaseUrl, environment().secret)).toBeUndefined()
  expect(await secretMismatch(databaseUrl, 'another secret')).toContain('cannot decrypt the credentials of billing.')
})
