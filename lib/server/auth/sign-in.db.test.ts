import { expect } from 'vitest'
import { accountOf, browserOf, firstRun, outcomeOf, whoHas as who } from '@/lib/server/accounts/testing/accounts'
import { lockAccount, setPassword } from '@/lib/server/accounts/password'
import { makeCookie } from './cookies'
import { MAX_ATTEMPTS } from './sign-in-attempts'
import type { Database } from '@/lib/server/core/database/client'
import { test } from '@/lib/server/testing/database'
import { signOut } from './sign-in'

const DAY = 24 * 60 * 60 * 1000

const cookieFor = (db: Database, changes = {}) => browserOf(db, { ...accountOf('Owner'), ...changes })

async function useUp(db: Database, changes: object) {
  await outcomeOf(cookieFor(db, { ...changes, password: 'wrong' }))
  await db.signInAttempts.updateMany({ where: { count: 1 }, data: { count: MAX_ATTEMPTS } })
}

test('a session names its person until they sign out, and their other sessions go on', async ({ db }) => {
  const { owner } = await firstRun(db)
  const [here, elsewhere] = [await cookieFor(db, { email: ' Owner@Example.test ' }), await cookieFor(db)]
  expect(await who(db, here)).toEqual(owner)
  expect(await signOut.perform({ db, caller: owner }, { cookieHeader: here })).toMatchObject({ value: '', maxAge: 0 })
  expect([await who(db, here), await who(db, elsewhere), await who(db, '')]).toEqual([null, owner, null])
})

test('a token is no cookie without its signature, and only its hash is stored', async ({ db }) => {
  await firstRun(db)
  const cookie = await cookieFor(db)
  const unsigned = cookie.slice(0, cookie.indexOf('.', cookie.indexOf('=')))
  expect(JSON.stringify(await db.session.findMany())).not.toContain(unsigned.split('=')[1])
  for (const ending of ['', '.', `.${'A'.repeat(43)}%3D`]) expect(await who(db, unsigned + ending)).toBeNull()
})

test('a session that is used is extended, and one left idle ends', async ({ db }) => {
  await firstRun(db)
  const cookie = await cookieFor(db)
  await db.session.updateMany({ data: { expiresAt: new Date(Date.now() + DAY) } })
  await who(db, cookie)
  expect((await db.session.findFirstOrThrow()).expiresAt.getTime()).toBeGreaterThan(Date.now() + 29 * DAY)
  await db.session.updateMany({ data: { expiresAt: new Date(Date.now() - DAY) } })
  expect(await who(db, cookie)).toBeNull()
})

test('a wrong password and an unknown address get the same answer', async ({ db }) => {
  await firstRun(db)
  for (const changes of [{ password: 'wrong' }, { password: 'x'.repeat(500) }, { email: 'nobody@example.test' }]) {
    await expect(cookieFor(db, changes)).rejects.toThrow('That email and password do not match an account.')
  }
})

test('quick honest sign-ins are never limited', async ({ db }) => {
  await firstRun(db)
  for (let turn = 0; turn <= MAX_ATTEMPTS; turn++) expect(await outcomeOf(cookieFor(db))).toBe('ok')
})

test('wrong passwords, even sent at once, close that address alone, and only for a while', async ({ db }) => {
  await firstRun(db)
  const guesses = Array.from({ length: MAX_ATTEMPTS + 3 }, () => outcomeOf(cookieFor(db, { password: 'wrong' })))
  expect((await Promise.all(guesses)).filter((outcome) => outcome === 'rate_limited')).toHaveLength(3)
  await expect(cookieFor(db)).rejects.toThrow('Try again in 5 minutes.')
  expect(await outcomeOf(cookieFor(db, { email: 'nobody@example.test' }))).toBe('invalid')
  await db.signInAttempts.updateMany({ data: { since: new Date(Date.now() - 6 * 60_000) } })
  expect(await outcomeOf(cookieFor(db))).toBe('ok')
})

test('a stranger’s guesses do not lock out a browser that has signed in before, which has a limit of its own', async ({
  db,
}) => {
  const { owner } = await firstRun(db)
  const cookieHeader = await cookieFor(db)
  await signOut.perform({ db, caller: owner }, { cookieHeader })
  await useUp(db, {})
  expect(await outcomeOf(cookieFor(db))).toBe('rate_limited')
  expect(await outcomeOf(cookieFor(db, { cookieHeader: `${cookieHeader}x` }))).toBe('rate_limited')
  expect(await outcomeOf(cookieFor(db, { cookieHeader }))).toBe('ok')
  expect(await outcomeOf(cookieFor(db))).toBe('rate_limited')
  await useUp(db, { cookieHeader })
  expect(await outcomeOf(cookieFor(db, { cookieHeader }))).toBe('rate_limited')
})

test('a sign-in with the old password does not outlive a reset that lands while it is checked', async ({ db }) => {
  const { owner } = await firstRun(db)
  const { attempt } = await db.$transaction(async (tx) => {
    await lockAccount(tx, owner.id)
    await setPassword(tx, { ...owner, ...accountOf('Owner') }, 'another hash')
    const attempt = outcomeOf(cookieFor(db))
    await expect
      .poll(
        () =>
          db.$queryRaw`SELECT 1 AS held FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
        { timeout: 10_000 },
      )
      .toHaveLength(1)
    return { attempt }
  })
  expect(await attempt).toBe('invalid')
  expect(await db.session.count()).toBe(0)
})

test('the cookie is secure behind https only, and each installation has its own', () => {
  const cookieOf = (publicUrl: string, secret = 'a secret for tests, long enough to be accepted') =>
    makeCookie('session_token', '', { installation: { publicUrl, secret } })
  const name = 'groundplan-b7db76b7.session_token'
  expect(cookieOf('http://plans.test:3000')).toMatchObject({ name, secure: false })
  expect(cookieOf('https://plans.test')).toMatchObject({ name: `__Secure-${name}`, secure: true })
  expect(cookieOf('http://plans.test:3001', 'the second secret, long enough to be accepted').name).not.toBe(name)
})

test('a password that 0.1.0 stored is taken in any of its Unicode forms', async ({ db }) => {
  const { owner } = await firstRun(db)
  await setPassword(
    db,
    { ...owner, ...accountOf('Owner') },
    'd9eaf1780d649a0405348a5b9fe4026c:2ae5cf0c158967c7e60cfa32b6b5eae3819715b0d1d0f7f65ef7056c09af226be441ebfa2bab01f3d636cef84582331dbaeb7f98cce1cc7f85ae9304e01294f9',
  )
  for (const password of ['Ｐａｓｓ wörd ﬁve', 'Pass wörd five']) {
    expect(await who(db, await cookieFor(db, { password }))).toEqual(owner)
  }
})
