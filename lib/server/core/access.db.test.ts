import { describe, expect, vi } from 'vitest'
import { commandSchema } from '@/lib/engine/plan/decide'
import type { Person } from '@/lib/engine/plan/person'
import { ROLES } from '@/lib/engine/roles'
import { COMMIT, makePlan } from '@/lib/engine/testing/make-plan'
import { issueSetupLink } from '@/lib/server/accounts/setup-link'
import { accountOf, emailOf, firstRun, invite, outcomeOf, tokenIn } from '@/lib/server/accounts/testing/accounts'
import type { Database } from '@/lib/server/core/database/client'
import { COMMAND_CASES, OPERATION_CASES } from '@/lib/server/core/testing/all-cases'
import { OPERATIONS as operations } from '@/lib/server/core/testing/all-operations'
import { OPEN_ACCOUNT_CASES } from '@/lib/server/core/testing/cases/accounts'
import { withEvidence } from '@/lib/server/core/testing/cases/workspaces'
import { everyRow, makeBranchedOrigin, makeScene } from '@/lib/server/core/testing/scene'
import { tableTest as test } from '@/lib/server/testing/database'
import { makeTeam, type Team } from '@/lib/server/testing/team'

// The ssh host of one case listens on loopback.
vi.stubEnv('GROUNDPLAN_INTERNAL_HOSTS', '127.0.0.1')

function perform(db: Database, caller: Person | null, name: string, input: unknown) {
  return operations.find((operation) => operation.name === name)!.perform({ db, caller }, input)
}

async function expectRefused(db: Database, caller: Person | null, name: string, input: unknown, code: string) {
  const before = await everyRow(db)
  const who = `${name} by ${caller?.name ?? 'a stranger'}`
  expect(await outcomeOf(perform(db, caller, name, input)), who).toBe(code)
  expect(await everyRow(db), who).toEqual(before)
}

async function expectShutOut(db: Database, team: Team, name: string, input: unknown) {
  await expectRefused(db, null, name, input, 'unauthenticated')
  await expectRefused(db, team.outsider, name, input, 'not_found')
}

const everyone = (team: Team) => [null, team.outsider, ...ROLES.map((role) => team[role])]

/** Operations outside any workspace, where a link, a password or a session gives the right. */
const OPEN_CASES: Record<string, (db: Database, name: string) => Promise<void>> = {
  ...OPEN_ACCOUNT_CASES,
  async createOwner(db, name) {
    const input = { ...accountOf('Owner'), workspaceName: 'Team', token: tokenIn(await issueSetupLink(db)) }
    await expectRefused(db, null, name, { ...input, token: 'guess' }, 'not_found')
    await perform(db, null, name, input)
    for (const caller of everyone(await makeTeam(db))) await expectRefused(db, caller, name, input, 'conflict')
  },
  async getSetupState(db, name) {
    const token = tokenIn(await issueSetupLink(db))
    expect(await perform(db, null, name, { token: 'guess' })).toBe('wrong_link')
    expect(await perform(db, null, name, { token })).toBe('open')
  },
  async signIn(db, name) {
    await firstRun(db)
    for (const caller of everyone(await makeTeam(db))) {
      expect(await outcomeOf(perform(db, caller, name, { ...accountOf('Owner'), password: 'guess' }))).toBe('invalid')
    }
    expect(await db.session.count()).toBe(0)
    await perform(db, null, name, accountOf('Owner'))
    expect(await db.session.count()).toBe(1)
  },
  async signOut(db, name) {
    await firstRun(db)
    const cookie = (await perform(db, null, 'signIn', accountOf('Owner'))) as { name: string; value: string }
    const [token] = cookie.value.split('.')
    await perform(db, null, name, { cookieHeader: `${cookie.name}=${token}` })
    expect(await db.session.count()).toBe(1)
    await perform(db, null, name, { cookieHeader: `${cookie.name}=${encodeURIComponent(cookie.value)}` })
    expect(await db.session.count()).toBe(0)
  },
  async getAccount(db, name) {
    const { outsider, otherWorkspace } = await makeTeam(db)
    await expectRefused(db, null, name, {}, 'unauthenticated')
    expect(await perform(db, outsider, name, {})).toMatchObject({
      ...outsider,
      workspaces: [{ slug: otherWorkspace.slug }],
    })
  },
  async createWorkspace(db, name) {
    const [team, input] = [await makeTeam(db), { name: 'Mobile' }]
    await expectRefused(db, null, name, input, 'unauthenticated')
    for (const caller of [team.viewer, team.member, team.admin])
      await expectRefused(db, caller, name, input, 'forbidden')
    expect(await perform(db, team.owner, name, input)).toEqual({ slug: 'mobile' })
  },
  previewInvitation: (db, name) => expectNeedsInvitation(db, name, { signedIn: false }),
  joinWithNewAccount: (db, name) => expectNeedsInvitation(db, name, { signedIn: false }),
  acceptInvitation: (db, name) => expectNeedsInvitation(db, name, { signedIn: true }),
}

async function expectNeedsInvitation(db: Database, name: string, { signedIn }: { signedIn: boolean }) {
  const team = await makeTeam(db)
  const email = signedIn ? await emailOf(db, team.outsider) : undefined
  const { id, token } = await invite(db, team.owner, team.workspace.slug, 'member', email)
  for (const caller of everyone(team)) {
    const code = signedIn && !caller ? 'unauthenticated' : 'not_found'
    await expectRefused(db, caller, name, { ...accountOf('Teammate'), token: id }, code)
  }
  const answer = await perform(db, signedIn ? team.outsider : null, name, { ...accountOf('Teammate'), token })
  expect(answer).toMatchObject({ slug: team.workspace.slug })
}

test('every operation and every command has a case', () => {
  const covered = [...Object.keys(OPERATION_CASES), ...Object.keys(OPEN_CASES)]
  expect(operations.map(({ name }) => name).sort()).toEqual(covered.sort())
  expect(commandSchema.options.map(({ shape }) => shape.type.value).sort()).toEqual(Object.keys(COMMAND_CASES).sort())
})

describe('a stranger, an outsider and each lesser role are refused and change nothing', () => {
  const cases = Object.entries(OPERATION_CASES).map(([name, [least, inputIn]]) => [name, least, inputIn] as const)

  test.for(cases)('%s works from %s up', async ([name, least, inputIn], { db }) => {
    const origin = await makeBranchedOrigin()
    for (const role of ROLES.slice(ROLES.indexOf(least))) {
      const scene = await makeScene(db, origin)
      const input = await inputIn(scene, scene.team[role])
      if (role === least) {
        await expectShutOut(db, scene.team, name, input)
        for (const lesser of ROLES.slice(0, ROLES.indexOf(least))) {
          await expectRefused(db, scene.team[lesser], name, input, 'forbidden')
        }
      }
      await perform(db, scene.team[role], name, input)
    }
  })

  test.for(Object.entries(COMMAND_CASES))('the command %s takes a member', async ([type, caseFor], { db }) => {
    const { team, addPlan } = await makeScene(db, { dir: '/no/command/reads/it', commit: COMMIT })
    const [plan, command] = caseFor(team.member, team)
    expect(command.type).toBe(type)
    const input = { planId: await addPlan(plan), idempotencyKey: 'once', command }
    await expectShutOut(db, team, 'commandPlan', input)
    await expectRefused(db, team.viewer, 'commandPlan', input, 'forbidden')
    await perform(db, team.member, 'commandPlan', input)
    expect(await db.auditEvent.count({ where: { planId: plan.id, actorId: team.member.id } })).toBeGreaterThan(0)
  })
})

test.for(Object.entries(OPEN_CASES))('%s gives nothing without its own proof', ([name, check], { db }) =>
  check(db, name),
)

test('nobody can send a report that is the worker’s to give', async ({ db }) => {
  const { team, addPlan } = await makeScene(db, await makeBranchedOrigin())
  const planId = await addPlan()
  for (const type of ['drafted', 'draftFailed', 'runProgressed', 'runFinished', 'citationsChecked']) {
    await expectRefused(db, team.owner, 'commandPlan', { planId, idempotencyKey: type, command: { type } }, 'invalid')
  }
})

describe('an owner who names their own workspace or plan reaches nothing of another’s by its id', () => {
  test('members, invitations, plans and evidence are not found', async ({ db }) => {
    const scene = await makeScene(db, await makeBranchedOrigin())
    const { team, addPlan, otherRepositoryId } = scene
    const workspace = team.otherWorkspace.slug
    const planId = await addPlan({ ...makePlan(), key: '2027-01-04-002' }, otherRepositoryId)
    const { runId } = await withEvidence(scene)
    const { id: invitationId } = await invite(db, team.owner, scene.workspace)
    const attempts = {
      changeRole: { workspace, userId: team.member.id, role: 'viewer' },
      removeMember: { workspace, userId: team.member.id },
      revokeInvitation: { workspace, invitationId },
      readPlan: { workspace, key: makePlan().key },
      readEvidence: { planId, runId },
    }
    for (const [name, input] of Object.entries(attempts))
      await expectRefused(db, team.outsider, name, input, 'not_found')
  })

  test('a justification cannot be decided through another plan', async ({ db }) => {
    const { team, addPlan, otherRepositoryId } = await makeScene(db, await makeBranchedOrigin())
    const [plan, command] = COMMAND_CASES.decideJustification!(team.member)
    await addPlan(plan)
    const planId = await addPlan(makePlan('deliver'), otherRepositoryId)
    await expectRefused(db, team.outsider, 'commandPlan', { planId, idempotencyKey: 'once', command }, 'not_found')
  })

  test('lists and filters show nothing of it', async ({ db }) => {
    const { team, addPlan, repositoryId, workspace } = await makeScene(db, await makeBranchedOrigin())
    const [plan, command] = COMMAND_CASES.justify!(team.member)
    await perform(db, team.member, 'commandPlan', { planId: await addPlan(plan), idempotencyKey: 'once', command })
    const { id: invitationId } = await invite(db, team.owner, workspace)
    const lists: [string, object, string][] = [
      ['readBoard', { repositoryId }, plan.key],
      ['searchPlans', { search: plan.key }, plan.key],
      ['readInbox', {}, plan.key],
      ['listAuditLog', { plan: plan.key }, plan.key],
      ['listAuditLogChoices', {}, plan.key],
      ['exportAuditLog', { format: 'json', person: team.member.id }, plan.key],
      ['listRepositories', {}, repositoryId],
      ['listMembers', {}, team.member.id],
      ['listInvitations', {}, invitationId],
    ]
    for (const [name, filters, telltale] of lists) {
      const seenBy = async (caller: Person, slug: string) =>
        JSON.stringify(await perform(db, caller, name, { workspace: slug, ...filters }))
      expect(await seenBy(team.owner, workspace), name).toContain(telltale)
      expect(await seenBy(team.outsider, team.otherWorkspace.slug), name).not.toContain(telltale)
    }
  })
})
