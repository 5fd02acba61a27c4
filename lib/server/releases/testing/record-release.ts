import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { expect, onTestFinished, vi } from 'vitest'
import { migrationsFolder } from '@/lib/cli/project-root'
import { makeShop } from '@/lib/grounding/testing/shop'
import { issueSetupLink } from '@/lib/server/accounts/setup-link'
import { browserOf, givePassword } from '@/lib/server/accounts/testing/accounts'
import { restClient } from '@/lib/server/api/testing/api-scene'
import { contentsOf } from '@/lib/server/backup/testing/contents'
import { writeBackup } from '@/lib/server/backup/write-backup'
import { environment } from '@/lib/server/core/environment'
import { enqueue } from '@/lib/server/core/jobs'
import { sealCredential } from '@/lib/server/repositories/stored-remote'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { version } from '@/package.json'
import { filesOf } from './release'
import { leaveEveryCommand, workAsTeam } from './team-work'

vi.stubEnv('GROUNDPLAN_INTERNAL_HOSTS', '127.0.0.1')
vi.stubEnv('GROUNDPLAN_TIME_LIMIT_FACTOR', '10')

const LOCATION = 'https://git.example.test/shop.git'

test(`record what ${version} stores`, { timeout: 300_000 }, async ({ db, databaseUrl }) => {
  const { backup, bundle, expected } = filesOf(version)
  if (existsSync(path.dirname(backup))) throw new Error(`${version} is recorded already. Raise the version first.`)
  const shop = await makeShop()
  onTestFinished(shop.dispose)
  await issueSetupLink(db)
  const team = await makeTeam(db)
  const workspaceId = team.workspace.id
  const credential = sealCredential({ type: 'token', username: 'git', token: 'a token for tests' }, workspaceId)
  const remote = await db.repository.create({
    data: {
      workspaceId,
      name: 'remote',
      kind: 'https',
      location: LOCATION,
      branch: 'main',
      status: 'failed',
      credential,
    },
  })
  await leaveEveryCommand(db, team, remote.id)
  const key = await workAsTeam(db, databaseUrl, team, shop)

  const account = await givePassword(db, team.owner)
  await browserOf(db, account)
  const { secret: token } = await makeToken(db, team.member, team.workspace.slug)
  const api = restClient(db, token)
  await api(`POST /plans/${key}/comments`, { text: 'Starting on it.' }, { 'Idempotency-Key': 'once' })
  const parts = [
    '',
    '/tasks',
    '/tasks/T01',
    '/evidence/define',
    '/evidence/deliver',
    '/comments',
    '/events',
    '/manifest',
  ]
  const answers = {}
  for (const route of [
    'GET /repositories',
    'GET /plans?limit=200',
    ...parts.map((part) => `GET /plans/${key}${part}`),
  ]) {
    const { status, body } = await api(route)
    expect(status, route).toBe(200)
    answers[route] = body
  }
  const { id: repositoryId } = await db.repository.findFirstOrThrow({ where: { name: 'shop' } })
  await enqueue(db, { name: 'read-back', repositoryId })

  const { tables } = await contentsOf(databaseUrl)
  const counts = Object.fromEntries(Object.entries(tables).map(([name, rows]) => [name, rows.length]))
  // The first is emptied as soon as a worker runs, and nothing writes to the second.
  expect(
    Object.keys(counts)
      .filter((name) => counts[name] === 0)
      .sort(),
  ).toEqual(['DueEmail', 'Verification'])
  const plans = tables.Plan.map(({ state }) => state)
  const recorded = { workspace: team.workspace.slug, key, account, token, answers, counts, plans }

  const neutral = (text: string) => gzipSync(text.replaceAll(shop.dir, '/srv/shop'), { level: 9 })
  mkdirSync(path.dirname(backup), { recursive: true })
  await writeBackup({ databaseUrl, secret: environment().secret, migrationsFolder, file: backup })
  writeFileSync(backup, neutral(gunzipSync(readFileSync(backup)).toString()))
  writeFileSync(expected, neutral(JSON.stringify(recorded)))
  await shop.git('bundle', 'create', '--quiet', bundle, '--branches')
})
