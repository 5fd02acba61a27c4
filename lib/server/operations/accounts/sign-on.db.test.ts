import { afterAll, expect, vi } from 'vitest'
import { issueResetLink } from '@/lib/cli/operator/reset-password'
import {
  accountOf,
  browserOf,
  firstRun,
  headerOf,
  invite,
  outcomeOf,
  story,
  tokenIn,
  whoHas,
} from '@/lib/server/accounts/testing/accounts'
import { startProvider, type ProviderUser } from '@/lib/server/auth/testing/provider'
import type { Database } from '@/lib/server/database/client'
import { startMailServer } from '@/lib/server/mail/testing/mail-server'
import { createResetLink } from '@/lib/server/operations/members/create-reset-link'
import { test } from '@/lib/server/testing/database'
import { sendResetEmail } from '@/lib/worker/jobs/send-reset-email'
import { finishSignOn } from './finish-sign-on'
import { resetPassword } from './reset-password'
import { startSignOn } from './start-sign-on'

const [provider, mail] = [await startProvider(), await startMailServer()]
provider.serve('http://localhost:3000')
for (const [name, value] of Object.entries({ ...provider.variables, ...mail.variables })) vi.stubEnv(name, value)
afterAll(() => Promise.all([provider.stop(), mail.stop()]))

const OWNER = { sub: 'subject-1', email: 'Owner@Example.test', email_verified: true }
const TEAMMATE = { sub: 'subject-2', name: ' New\nTeammate ', email: 'teammate@example.test', email_verified: true }

async function goToProvider(db: Database, user: ProviderUser | null, next = '/') {
  provider.user = user
  const { url, cookie } = await startSignOn.perform({ db, caller: null }, { next })
  return { query: await provider.visit(url), cookieHeader: headerOf(cookie) }
}

const finish = (db: Database, input: { query: string; cookieHeader: string }) =>
  finishSignOn.perform({ db, caller: null }, input)

async function signOn(db: Database, user: ProviderUser | null, { next = '/', browser = '' } = {}) {
  const { query, cookieHeader } = await goToProvider(db, user, next)
  const { session, joined } = await finish(db, { query, cookieHeader: `${cookieHeader}; ${browser}` })
  return { person: await whoHas(db, headerOf(session)), joined }
}

test('an account is found by its verified address, and from then on by subject alone', async ({ db }) => {
  const { owner } = await firstRun(db)
  expect(await signOn(db, OWNER)).toEqual({ person: owner, joined: null })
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
  await firstRun(db)
  const squatter = await browserOf(db, accountOf('Owner'))
  await signOn(db, OWNER)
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
