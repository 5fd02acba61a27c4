import { afterAll, beforeEach, describe, expect, onTestFinished, vi } from 'vitest'
import { issueResetLink } from '@/lib/cli/operator/reset-password'
import { createOwner } from '@/lib/server/accounts/first-run'
import { changePassword } from '@/lib/server/accounts/own-account'
import { createResetLink, requestReset, resetPassword } from '@/lib/server/accounts/password-reset'
import { issueSetupLink } from '@/lib/server/accounts/setup-link'
import {
  accountOf,
  browserOf,
  firstRun,
  headerOf,
  invite,
  outcomeOf,
  outcomeOfToken,
  story,
  tokenIn,
  whoHas,
} from '@/lib/server/accounts/testing/accounts'
import { startProvider, type ProviderUser } from '@/lib/server/auth/testing/provider'
import type { Database } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { startMailServer } from '@/lib/server/core/testing/mail-server'
import { joinWithNewAccount } from '@/lib/server/members/join'
import { workOff } from '@/lib/server/releases/testing/release'
import { test } from '@/lib/server/testing/database'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { onTick } from '@/lib/worker/jobs/on-tick'
import { sendResetEmail } from '@/lib/worker/jobs/send-reset-email'
import { finishSignOn, startSignOn } from './sign-on'

const [provider, mail] = [await startProvider(), await startMailServer()]
provider.serve('http://localhost:3000')
for (const [name, value] of Object.entries({ ...provider.variables, ...mail.variables })) vi.stubEnv(name, value)
afterAll(() => Promise.all([provider.stop(), mail.stop()]))
beforeEach(() => {
  Object.assign(provider, { disabled: new Set(), givesRefreshTokens: true, failure: null })
})

const OWNER = { sub: 'subject-1', email: 'Owner@Example.test', email_verified: true }
const TEAMMATE = { sub: 'subject-2', name: ' New\nTeammate ', email: 'teammate@example.test', email_verified: true }

async function goToProvider(db: Database, user: ProviderUser | null, next = '/') {
  provider.user = user
  const { url, cookie } = await startSignOn.perform({ db, caller: null }, { next })
  return { query: await provider.visit(url), cookieHeader: headerOf(cookie) }
}

const finish = async (db: Database, input: { query: string; cookieHeader: string }) =>
  finishSignOn.perform({ db, caller: await whoHas(db, input.cookieHeader) }, input)

async function signOn(db: Database, user: ProviderUser | null, { next = '/', browser = '' } = {}) {
  const { query, cookieHeader } = await goToProvider(db, user, next)
  const { session, joined } = await finish(db, { query, cookieHeader: `${cookieHeader}; ${browser}` })
  return { person: await whoHas(db, headerOf(session)), joined, cookie: headerOf(session) }
}

test('an account is found by its verified address, and from then on by subject alone', async ({ db }) => {
  const { owner } = await firstRun(db)
  expect(await signOn(db, OWNER)).toMatchObject({ person: owner, joined: null })
  expect((await signOn(db, { sub: OWNER.sub, email: 'moved@example.test' })).person).toEqual(owner)
  await expect(signOn(db, { ...OWNER, sub: 'next holder of the address' })).rejects.toThrow('another identity')
})

test('an unverified address, a stranger and a cancelled sign-in get no session and no account', async ({ db }) => {
  await firstRun(db)
  for (const user of [{ ...OWNER, email_verified: false }, { ...OWNER, email_verified: undefined }, { sub: 'none' }]) {
    await expect(signOn(db, user)).rejects.toThrow('no verified email address')
  }
  await expect(signOn(db, TEAMMATE)).rejects.toThrow('There is no account for teammate@example.test.')
  await expect(signOn(db, TEAMMATE, { next: '/invite/guess' })).rejects.toThrow('This link was already used')
  await expect(signOn(db, null)).rejects.toThrow('cancelled')
  expect([await db.session.count(), await db.user.count(), await db.account.count()]).toEqual([0, 1, 1])
})

test('an invitation lets one newcomer in, and is left for someone with an account to accept', async ({ db }) => {
  const { owner, workspace } = await firstRun(db)
  const next = `/invite/${(await invite(db, owner, workspace, 'viewer')).token}`
  expect((await signOn(db, OWNER, { next })).joined).toBeNull()
  expect(await signOn(db, TEAMMATE, { next })).toMatchObject({ person: { name: 'New Teammate' }, joined: workspace })
  expect((await story(db)).at(-1)).toBe('New Teammate joined as a viewer, invited by Owner')
  const third = { ...TEAMMATE, sub: 'subject-3', email: 'third@example.test' }
  expect(await outcomeOf(signOn(db, third, { next }))).toBe('not_found')
})

test('an answer counts once, in the browser that asked for it, for a quarter of an hour', async ({ db }) => {
  await firstRun(db)
  const [mine, theirs] = [await goToProvider(db, OWNER), await goToProvider(db, OWNER)]
  for (const cookieHeader of ['', theirs.cookieHeader]) {
    expect(await outcomeOf(finish(db, { ...mine, cookieHeader }))).toBe('invalid')
  }
  expect([await outcomeOf(finish(db, mine)), await outcomeOf(finish(db, mine))]).toEqual(['ok', 'invalid'])
  const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 16 * 60_000)
  await expect(finish(db, theirs).finally(() => later.mockRestore())).rejects.toThrow('took too long')
})

test('whoever made an account under another’s address loses it when that person arrives', async ({ db }) => {
  const { owner, workspace } = await firstRun(db)
  const [squatter, token] = [await browserOf(db, accountOf('Owner')), await makeToken(db, owner, workspace)]
  await signOn(db, OWNER)
  expect(await outcomeOfToken(db, token)).toBe('unauthenticated')
  expect(await whoHas(db, squatter)).toBeNull()
  expect(await outcomeOf(browserOf(db, accountOf('Owner')))).toBe('invalid')
})

test('the password stays when the browser has given it before', async ({ db }) => {
  await firstRun(db)
  await signOn(db, OWNER, { browser: await browserOf(db, accountOf('Owner')) })
  expect(await outcomeOf(browserOf(db, accountOf('Owner')))).toBe('ok')
})

test('only the operator can give a password to someone who has none, which frees their subject', async ({
  db,
  databaseUrl,
}) => {
  const { owner, workspace } = await firstRun(db)
  const { person } = await signOn(db, TEAMMATE, { next: `/invite/${(await invite(db, owner, workspace)).token}` })
  await expect(createResetLink.perform({ db, caller: owner }, { workspace, userId: person!.id })).rejects.toThrow(
    'needs no password',
  )
  await sendResetEmail(db, { name: 'send-reset-email', email: TEAMMATE.email })
  expect([mail.lastLink(), await db.resetLink.count()]).toEqual(['http://localhost:3000/sign-in', 0])

  const token = tokenIn(await issueResetLink(databaseUrl, TEAMMATE.email))
  await resetPassword.perform({ db, caller: null }, { token, password: 'a new password' })
  expect((await signOn(db, { ...TEAMMATE, sub: 'made anew' })).person).toEqual(person)
})

// As Microsoft's reference of ID token claims has them: no email_verified, and email only where the directory has one.
describe.for([
  ['Microsoft Entra', (email) => ({ email })],
  ['Microsoft Entra, without a mailbox', () => ({})],
  ['Okta', (email) => ({ email, email_verified: false })],
] as const)('%s', ([, claimsOf]) => {
  const as = (email: string, sub = email) => ({ sub, name: 'Teammate', ...claimsOf(email) })

  test('an invited person joins under the invited address, and signs in again', async ({ db }) => {
    const { owner, workspace } = await firstRun(db)
    const next = `/invite/${(await invite(db, owner, workspace)).token}`
    const { person, joined } = await signOn(db, as(TEAMMATE.email), { next })
    expect([joined, await db.user.count({ where: { email: TEAMMATE.email } })]).toEqual([workspace, 1])
    expect((await signOn(db, as(TEAMMATE.email))).person).toEqual(person)
  })

  test('an address alone takes over no account, but its session or a reset link joins the two', async ({
    db,
    databaseUrl,
  }) => {
    const { owner, workspace } = await firstRun(db)
    const [me, browser] = [as(OWNER.email), await browserOf(db, accountOf('Owner'))]
    const { id, token } = await invite(db, owner, workspace)
    await db.invitation.update({ where: { id }, data: { email: 'owner@example.test' } })
    const signedOut = browser.split('; ')[1]
    expect(await outcomeOf(signOn(db, me, { browser: signedOut }))).toBe('forbidden')
    expect(await outcomeOf(signOn(db, me, { next: `/invite/${token}` }))).toBe('conflict')
    expect(await outcomeOf(signOn(db, me, { next: '/reset-password/guess' }))).toBe('not_found')

    await signOn(db, me, { browser })
    expect([(await signOn(db, me)).person, await whoHas(db, browser)]).toEqual([owner, owner])
    const next = await issueResetLink(databaseUrl, OWNER.email)
    expect((await signOn(db, as(OWNER.email, 'made anew'), { next })).person).toEqual(owner)
    expect([await outcomeOf(signOn(db, me, { next })), await whoHas(db, browser)]).toEqual(['not_found', null])
  })
})

test('an invitation, or a session, is not tied to someone whom the provider knows by another address', async ({
  db,
}) => {
  const { owner, workspace } = await firstRun(db)
  const next = `/invite/${(await invite(db, owner, workspace)).token}`
  const browser = await browserOf(db, accountOf('Owner'))
  for (const email_verified of [true, false]) {
    const other = { sub: 'other', email: 'other@example.test', email_verified }
    await expect(signOn(db, other, { next })).rejects.toThrow('This invitation is for teammate@example.test')
    await expect(signOn(db, other, { browser })).rejects.toThrow('You are owner@example.test here')
  }
  await signOn(db, TEAMMATE, { next })
  await expect(signOn(db, TEAMMATE, { browser })).rejects.toThrow('who has another account here')
})

describe('the provider’s word', () => {
  /** An owner with a password, two sessions and a token. `after` lets time pass, and tries all of them. */
  async function arrange(db: Database, databaseUrl: string) {
    const { owner, workspace } = await firstRun(db)
    const browser = await browserOf(db, accountOf('Owner'))
    const [{ cookie }, token] = [await signOn(db, OWNER, { browser }), await makeToken(db, owner, workspace)]
    return async function after(minutes: number) {
      const passed = `${minutes} minutes`
      await db.$executeRaw`
        UPDATE "Account" SET "askedAt" = "askedAt" - ${passed}::interval, "confirmedAt" = "confirmedAt" - ${passed}::interval`
      await Promise.all([onTick(db), onTick(db)])
      await workOff(db, databaseUrl)
      const ways = {
        sessions: (await whoHas(db, browser)) ?? (await whoHas(db, cookie)),
        token: (await outcomeOfToken(db, token)) === 'ok',
        password: (await outcomeOf(browserOf(db, accountOf('Owner')))) === 'ok',
      }
      return Object.keys(ways).filter((way) => ways[way])
    }
  }
  const ALL = ['sessions', 'token', 'password']

  test('someone disabled there loses every way in at the next asking, until they are let in again', async ({
    db,
    databaseUrl,
  }) => {
    const after = await arrange(db, databaseUrl)
    for (const minutes of [23 * 60, 23 * 60]) expect(await after(minutes)).toEqual(ALL)
    provider.disabled.add(OWNER.sub)
    expect(await after(11)).toEqual([])
    expect((await story(db)).at(-1)).toBe('Owner lost access, as single sign-on no longer confirms their account')
    await sendResetEmail(db, { name: 'send-reset-email', email: 'owner@example.test' })
    const reset = resetPassword.perform(
      { db, caller: null },
      { token: tokenIn(mail.lastLink()), password: 'a new password' },
    )
    await expect(reset).rejects.toThrow('must sign in with single sign-on')

    provider.disabled.clear()
    await signOn(db, OWNER)
    expect(await after(11)).toEqual(['token', 'password'])
  })

  test.for([
    ['gives no refresh token', { givesRefreshTokens: false }, null],
    ['is down', {}, { status: 503, error: 'temporarily_unavailable' }],
    ['refuses the client’s secret', {}, { status: 401, error: 'invalid_client' }],
  ] as const)('if it %s, access lasts a day', async ([, before, failure], { db, databaseUrl }) => {
    Object.assign(provider, before)
    const after = await arrange(db, databaseUrl)
    provider.failure = failure
    expect([await after(23 * 60), await after(61)]).toEqual([ALL, []])
  })
})

describe('with passwords off', () => {
  function turnOff() {
    environment().passwordsOn = false
    onTestFinished(() => void (environment().passwordsOn = true))
  }

  test('no password is taken or set, and an account has access only once it is connected', async ({
    db,
    databaseUrl,
  }) => {
    const { owner, workspace } = await firstRun(db)
    const account = accountOf('Owner')
    const [browser, apiToken] = [await browserOf(db, account), await makeToken(db, owner, workspace)]
    const [{ token }, resetLink] = [
      await invite(db, owner, workspace),
      await issueResetLink(databaseUrl, account.email),
    ]
    turnOff()
    const stranger = { db, caller: null }
    for (const attempt of [
      () => browserOf(db, account),
      () => joinWithNewAccount.perform(stranger, { ...accountOf('Teammate'), token }),
      () => resetPassword.perform(stranger, { ...account, token: tokenIn(resetLink) }),
      () => requestReset.perform(stranger, account),
      () =>
        changePassword.perform(
          { db, caller: owner },
          { ...account, currentPassword: account.password, cookieHeader: browser },
        ),
    ]) {
      await expect(attempt()).rejects.toThrow('Passwords are turned off')
    }
    expect([await whoHas(db, browser), await outcomeOfToken(db, apiToken)]).toEqual([null, 'unauthenticated'])
    expect((await signOn(db, OWNER, { browser })).person).toEqual(owner)
    expect(await outcomeOfToken(db, apiToken)).toBe('ok')
  })

  test('the first owner needs none', async ({ db }) => {
    const input = { name: 'Owner', email: OWNER.email, workspaceName: 'Team', token: tokenIn(await issueSetupLink(db)) }
    await expect(createOwner.perform({ db, caller: null }, input)).rejects.toThrow('Choose a password')
    turnOff()
    const { resetPath } = await createOwner.perform({ db, caller: null }, input)
    expect((await signOn(db, { sub: 'first' }, { next: resetPath! })).person).toMatchObject({ name: 'Owner' })
  })
})
