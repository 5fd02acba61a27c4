import { expect } from 'vitest'
import { issueSetupLink } from './setup-link'
import { accountOf, firstRun, outcomeOf, story, tokenIn } from '@/lib/server/accounts/testing/accounts'
import type { Database } from '@/lib/server/core/database/client'
import { test } from '@/lib/server/testing/database'
import { createOwner } from './first-run'
import { getAccount } from './own-account'

function setUp(db: Database, token: string, changes = {}) {
  return createOwner.perform({ db, caller: null }, { ...accountOf('Owner'), workspaceName: 'Team', token, ...changes })
}

test('the setup link makes an owner and a workspace, and no link is issued after that', async ({ db }) => {
  const { owner } = await firstRun(db)
  expect(await getAccount.perform({ db, caller: owner }, {})).toMatchObject({
    email: 'owner@example.test',
    workspaces: [{ slug: 'team', name: 'Team', role: 'owner' }],
  })
  expect(await story(db)).toEqual(['Owner created the workspace “Team”'])
  expect(await issueSetupLink(db)).toBeNull()
})

test('what the database holds does not work as a link, and neither does a guess', async ({ db }) => {
  await issueSetupLink(db)
  const { tokenHash } = await db.setupLink.findFirstOrThrow()
  for (const token of [tokenHash, '', 'guess']) expect(await outcomeOf(setUp(db, token))).toBe('not_found')
  expect(await db.user.count()).toBe(0)
})

test('of several people who use setup links at once, one becomes the owner', async ({ db }) => {
  const tokens = [tokenIn(await issueSetupLink(db)), tokenIn(await issueSetupLink(db))]
  const attempts = [...tokens, ...tokens].map((token, n) => outcomeOf(setUp(db, token, accountOf(`Owner${n}`))))
  expect((await Promise.all(attempts)).sort()).toEqual(['conflict', 'conflict', 'conflict', 'ok'])
  expect([await db.user.count(), await db.workspace.count()]).toEqual([1, 1])
})

test('a refusal names the field at fault, and does not use the link up', async ({ db }) => {
  const token = tokenIn(await issueSetupLink(db))
  const faults = [
    ['name', ' \u200B'],
    ['email', 'owner'],
    ['password', 'short'],
    ['password', 'x'.repeat(129)],
    ['workspaceName', 'x'.repeat(81)],
  ] as const
  for (const [field, value] of faults) {
    await expect(setUp(db, token, { [field]: value })).rejects.toMatchObject({ refusal: { field } })
  }
  expect(await setUp(db, token)).toEqual({ slug: 'team', resetPath: null })
})
