import { afterAll, describe, expect, vi } from 'vitest'
import { issueResetLink } from '@/lib/cli/operator/reset-password'
import type { Person } from '@/lib/engine/plan/person'
import type { Role } from '@/lib/engine/roles'
import {
  accountOf,
  browserOf,
  firstRun,
  givePassword,
  headerOf,
  outcomeOf,
  story,
  tokenIn,
  whoHas,
} from '@/lib/server/accounts/testing/accounts'
import { MAX_ATTEMPTS } from '@/lib/server/auth/sign-in-attempts'
import type { Database } from '@/lib/server/core/database/client'
import { startMailServer } from '@/lib/server/core/testing/mail-server'
import { test } from '@/lib/server/testing/database'
import { makeTeam, type Team } from '@/lib/server/testing/team'
import { sendResetEmail } from '@/lib/worker/jobs/send-reset-email'
import { changeName, changePassword } from './own-account'
import { createResetLink, previewReset, requestReset, resetPassword } from './password-reset'

const mail = await startMailServer()
for (const [name, value] of Object.entries(mail.variables)) vi.stubEnv(name, value)
afterAll(() => mail.stop())

const OLD = accountOf('Owner')
const NEW = { ...OLD, password: 'a new password' }

const reset = (db: Database, token: string, password = NEW.password) =>
  resetPassword.perform({ db, caller: null }, { token, password })
const stateOf = (db: Database, token: string) => outcomeOf(previewReset.perform({ db, caller: null }, { token }))
const request = (db: Database, email: string) => outcomeOf(requestReset.perform({ db, caller: null }, { email }))

async function emailedToken(db: Database) {
  await sendResetEmail(db, { name: 'send-reset-email', email: OLD.email })
  return tokenIn(mail.lastLink())
}

test('a new name is audited in each of the person’s workspaces', async ({ db }) => {
  const { member, otherWorkspace } = await makeTeam(db)
  await db.membership.create({ data: { userId: member.id, workspaceId: otherWorkspace.id, role: 'viewer' } })
  expect(await outcomeOf(changeName.perform({ db, caller: member }, { name: ' ' }))).toBe('invalid')
  await changeName.perform({ db, caller: member }, { name: ' Team\nmate ' })
  expect(await db.user.findUnique({ where: { id: member.id } })).toMatchObject({ name: 'Team mate' })
  expect(await story(db)).toEqual(Array(2).fill('Team mate changed their name from Member'))
})

test('a change of password takes the current one, and ends other sessions and reset links', async ({ db }) => {
  const { owner } = await firstRun(db)
  const [here, elsewhere, token] = [await browserOf(db, OLD), await browserOf(db, OLD), await emailedToken(db)]
  const change = (currentPassword: string) =>
    outcomeOf(changePassword.perform({ db, caller: owner }, { ...NEW, currentPassword, cookieHeader: here }))
  expect(await change('wrong')).toBe('invalid')
  await db.signInAttempts.updateMany({ data: { count: MAX_ATTEMPTS } })
  expect(await change(OLD.password)).toBe('rate_limited')
  await db.signInAttempts.deleteMany()
  expect(await change(OLD.password)).toBe('ok')
  expect([await whoHas(db, here), await whoHas(db, elsewhere), await stateOf(db, token)]).toEqual([
    owner,
    null,
    'not_found',
  ])
  expect([await outcomeOf(browserOf(db, OLD)), await outcomeOf(browserOf(db, NEW))]).toEqual(['invalid', 'ok'])
})

describe('by email', () => {
  test('a known and an unknown address get the same answers and limit, and only the first gets mail', async ({
    db,
  }) => {
    await firstRun(db)
    for (const email of [OLD.email, 'nobody@example.test']) {
      const outcomes = await Promise.all(Array.from({ length: 4 }, () => request(db, email)))
      expect(outcomes.sort()).toEqual(['ok', 'ok', 'ok', 'rate_limited'])
    }
    const jobs = await db.$queryRaw<{ key: string }[]>`SELECT key FROM graphile_worker.jobs`
    expect(jobs).toHaveLength(2)
    mail.received.length = 0
    for (const { key } of jobs) await sendResetEmail(db, JSON.parse(key))
    expect(mail.received.map(({ to }) => to)).toEqual([[OLD.email]])
    expect(await outcomeOf(browserOf(db, OLD))).toBe('ok')
    await db.signInAttempts.updateMany({ data: { since: new Date(Date.now() - 61 * 60_000) } })
    expect(await request(db, OLD.email)).toBe('ok')
  })

  test('a link works once, ends every session and other link, and signs in past a lock-out', async ({ db }) => {
    const { owner } = await firstRun(db)
    const [before, token, later] = [await browserOf(db, OLD), await emailedToken(db), await emailedToken(db)]
    await db.signInAttempts.create({ data: { email: OLD.email, count: MAX_ATTEMPTS, since: new Date() } })
    expect(await outcomeOf(reset(db, token, 'short'))).toBe('invalid')
    const attempts = await Promise.allSettled([reset(db, token), reset(db, token)])
    const sessions = attempts.flatMap((attempt) => (attempt.status === 'fulfilled' ? [attempt.value] : []))
    expect(sessions).toHaveLength(1)
    expect([await whoHas(db, headerOf(...sessions)), await whoHas(db, before)]).toEqual([owner, null])
    expect(await stateOf(db, later)).toBe('not_found')
    expect([await outcomeOf(browserOf(db, OLD)), await outcomeOf(browserOf(db, NEW))]).toEqual(['invalid', 'ok'])
    expect((await story(db)).at(-1)).toBe('Owner set a new password, with a link from an email')
  })

  test('a link lasts an hour, and only its hash is stored', async ({ db }) => {
    await firstRun(db)
    const token = await emailedToken(db)
    const link = await db.resetLink.findFirstOrThrow()
    expect(JSON.stringify(link)).not.toContain(token)
    expect(Math.ceil((link.expiresAt.getTime() - Date.now()) / 60_000)).toBe(60)
    await db.resetLink.updateMany({ data: { expiresAt: new Date() } })
    expect(await outcomeOf(reset(db, token))).toBe('not_found')
  })
})

describe('from an admin', () => {
  const linkFor = async (db: Database, team: Team, { id: userId }: Person, caller = team.admin) =>
    tokenIn((await createResetLink.perform({ db, caller }, { workspace: team.workspace.slug, userId })).link)
  const setRole = (db: Database, workspaceId: string, { id: userId }: Person, role: Role) =>
    db.membership.upsert({
      where: { workspaceId_userId: { workspaceId, userId } },
      create: { workspaceId, userId, role },
      update: { role },
    })

  test('a link replaces the one before, and the log names who made it', async ({ db }) => {
    const team = await makeTeam(db)
    const account = await givePassword(db, team.member)
    const [first, second] = [await linkFor(db, team, team.member), await linkFor(db, team, team.member)]
    expect(await stateOf(db, first)).toBe('not_found')
    await reset(db, second)
    expect(await whoHas(db, await browserOf(db, { ...account, password: NEW.password }))).toEqual(team.member)
    expect((await story(db)).slice(1)).toEqual([
      'Admin made a link that resets the password of Member',
      'Member set a new password, with a link from Admin',
    ])
  })

  test('none is made for oneself, a higher role, or someone with access that the admin does not manage', async ({
    db,
  }) => {
    const team = await makeTeam(db)
    const other = team.otherWorkspace.id
    const forMember = () => outcomeOf(linkFor(db, team, team.member))
    for (const person of [team.admin, team.owner]) expect(await outcomeOf(linkFor(db, team, person))).toBe('forbidden')
    expect(await outcomeOf(linkFor(db, team, team.outsider))).toBe('not_found')
    await setRole(db, other, team.member, 'viewer')
    expect(await forMember()).toBe('forbidden')
    await setRole(db, other, team.admin, 'member')
    expect(await forMember()).toBe('forbidden')
    await setRole(db, other, team.admin, 'admin')
    expect(await forMember()).toBe('ok')
    await setRole(db, other, team.member, 'owner')
    expect(await forMember()).toBe('forbidden')
  })

  test('a link stops working once its maker could no longer make it', async ({ db }) => {
    const changes = [
      (team: Team) => setRole(db, team.workspace.id, team.member, 'owner'),
      (team: Team) => setRole(db, team.otherWorkspace.id, team.member, 'viewer'),
      (team: Team) => setRole(db, team.workspace.id, team.admin, 'member'),
      (team: Team) => db.membership.deleteMany({ where: { userId: team.member.id } }),
    ]
    for (const change of changes) {
      const team = await makeTeam(db)
      const token = await linkFor(db, team, team.member)
      expect(await stateOf(db, token)).toBe('ok')
      await change(team)
      expect(await outcomeOf(reset(db, token))).toBe('not_found')
    }
  })
})

test('the command line makes a link for any account, and names an address that has none', async ({
  db,
  databaseUrl,
}) => {
  const { owner } = await firstRun(db)
  await expect(issueResetLink(databaseUrl, 'nobody@example.test')).rejects.toThrow('no account for nobody@example.test')
  const session = await reset(db, tokenIn(await issueResetLink(databaseUrl, ' Owner@Example.test')))
  expect(await whoHas(db, headerOf(session))).toEqual(owner)
})
