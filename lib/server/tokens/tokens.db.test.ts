import { expect, vi } from 'vitest'
import { commandSchema } from '@/lib/engine/plan/decide'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { SCOPES } from '@/lib/engine/tokens/scopes'
import { outcomeOf } from '@/lib/server/accounts/testing/accounts'
import { apiScene, KEY, restClient } from '@/lib/server/api/testing/api-scene'
import { OPERATIONS as operations } from '@/lib/server/core/testing/all-operations'
import { OPERATION_CASES } from '@/lib/server/core/testing/all-cases'
import { everyRow, makeBranchedOrigin, makeScene } from '@/lib/server/core/testing/scene'
import { changeRole, removeMember } from '@/lib/server/members/members'
import { changePlan, lockPlan } from '@/lib/server/plans/change-plan'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { makeToken } from './testing/make-token'
import { COMMAND_SCOPES, OPERATION_SCOPES } from './token-rights'
import { createToken, listTokens, revokeToken } from './tokens'

// The webhook receiver of some cases listens on loopback.
vi.stubEnv('GROUNDPLAN_INTERNAL_HOSTS', '127.0.0.1')

const CLOSED = 'A token cannot do this'

test('an owner’s token with every scope can do only the listed operations, each with its scope', async ({ db }) => {
  const origin = await makeBranchedOrigin()
  expect(operations.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(OPERATION_SCOPES)))
  for (const { name, perform } of operations) {
    const scene = await makeScene(db, origin)
    const input = (await OPERATION_CASES[name]?.[1](scene, scene.team.owner)) ?? {}
    const { id, caller } = await makeToken(db, scene.team.owner, scene.workspace)
    const scope = OPERATION_SCOPES[name]
    if (scope) {
      expect(OPERATION_CASES[name]![0], name).toMatch(/viewer|member/)
      await perform({ db, caller }, input)
      await db.apiToken.update({ where: { id }, data: { scopes: SCOPES.filter((each) => each !== scope) } })
    }
    await expect(perform({ db, caller }, input), name).rejects.toThrow(scope ? `the scope “${scope}”` : CLOSED)
  }
}, 240_000)

test('it can send only the listed commands, each with its scope, and none that approves', async ({ db }) => {
  const { team, workspace, plan } = await apiScene(db)
  const every = await makeToken(db, team.owner, workspace)
  const reader = await makeToken(db, team.owner, workspace, [])
  const locked = (await lockPlan(db, plan.id))!
  const before = await everyRow(db)
  for (const type of [...commandSchema.options.map(({ shape }) => shape.type.value), 'runFinished', 'restored']) {
    const scope = COMMAND_SCOPES[type]
    const sent = changePlan(db, locked, { type } as never, (scope ? reader : every).caller)
    await expect(sent, type).rejects.toThrow(scope ? `the scope “${scope}”` : CLOSED)
  }
  expect(await everyRow(db)).toEqual(before)
  expect(Object.keys(COMMAND_SCOPES).filter((type) => /^(decide|review|signOff)|decision/i.test(type))).toEqual([])
})

test('a token is stored as a hash, and shows its last use to its owner and to admins alone', async ({ db }) => {
  const { api, token, team, workspace } = await apiScene(db)
  const seenBy = async (caller) => (await listTokens.perform({ db, caller }, { workspace })).tokens
  expect(await seenBy(team.member)).toMatchObject([{ name: 'Agent', lastUsedAt: null, isMine: true }])
  await api('GET /plans')
  expect(await seenBy(team.admin)).toMatchObject([{ owner: 'Member', lastUsedAt: expect.any(String) }])
  expect(await seenBy(team.viewer)).toEqual([])
  const kept = [await db.apiToken.findMany(), await db.auditEvent.findMany({ omit: { id: true } })]
  expect(JSON.stringify(kept)).not.toContain(token.secret.slice(3))
})

test('a token ends when it expires, is revoked, or its owner leaves', async ({ db }) => {
  const { team, workspace } = await apiScene(db)
  const asAdmin = { db, caller: team.admin }
  const endings = [
    (id: string) => db.apiToken.update({ where: { id }, data: { expiresAt: new Date(Date.now() - 1000) } }),
    async (tokenId: string) => {
      expect(await outcomeOf(revokeToken.perform({ db, caller: team.viewer }, { workspace, tokenId }))).toBe(
        'not_found',
      )
      await revokeToken.perform(asAdmin, { workspace, tokenId })
    },
    async () => {
      await removeMember.perform(asAdmin, { workspace, userId: team.member.id })
      await db.membership.create({ data: { workspaceId: team.workspace.id, userId: team.member.id, role: 'member' } })
    },
  ]
  for (const end of endings) {
    const input = { workspace, name: 'Agent', scopes: [], expiresInDays: 1 }
    const { id, secret } = await createToken.perform({ db, caller: team.member }, input)
    expect((await restClient(db, secret)('GET /plans')).status).toBe(200)
    await end(id)
    expect((await restClient(db, secret)('GET /plans')).status).toBe(401)
  }
})

test('a request for a token that arrives twice makes one', async ({ db }) => {
  const team = await makeTeam(db)
  const input = { workspace: team.workspace.slug, idempotencyKey: 'once', name: 'Agent', scopes: [] }
  const outcomes = await Promise.allSettled([1, 2].map(() => createToken.perform({ db, caller: team.member }, input)))
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  expect(await db.apiToken.count()).toBe(1)
})

test('a token does no more than its owner does now', async ({ db }) => {
  const { api, team, workspace } = await apiScene(db)
  await changeRole.perform({ db, caller: team.admin }, { workspace, userId: team.member.id, role: 'viewer' })
  expect((await api(`POST /plans/${KEY}/tasks`)).status).toBe(403)
  expect((await api(`POST /plans/${KEY}/comments`, { text: 'Why?' })).status).toBe(201)
  expect(await outcomeOf(makeToken(db, team.viewer, workspace, ['tasks']))).toBe('forbidden')
})

test('a token reaches nothing in its owner’s other workspace', async ({ db }) => {
  const { api, token, team, addPlan, otherRepositoryId } = await apiScene(db)
  await db.membership.create({ data: { workspaceId: team.otherWorkspace.id, userId: team.member.id, role: 'owner' } })
  const planId = await addPlan({ ...makePlan(), key: '2027-01-04-002' }, otherRepositoryId)
  expect((await api('GET /plans/2027-01-04-002')).status).toBe(404)
  expect((await api('POST /plans', { request: 'Keep exports', repository: otherRepositoryId })).status).toBe(400)
  const { perform } = operations.find(({ name }) => name === 'listPlanEvents')!
  expect(await outcomeOf(perform({ db, caller: token.caller }, { planId }))).toBe('not_found')
  await perform({ db, caller: team.member }, { planId })
})
