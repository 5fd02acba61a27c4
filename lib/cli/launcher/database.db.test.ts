import { expect } from 'vitest'
import { freePort } from '@/lib/cli/ports'
import { test } from '@/lib/server/testing/database'
import { checkDatabase } from './database'

const refusal = (url: string) =>
  checkDatabase(url).then(
    () => 'accepted',
    (error: Error) => error.message,
  )

test('a wrong password and a missing database each get their own next step', async ({ databaseUrl }) => {
  expect(await refusal(databaseUrl)).toBe('accepted')
  expect(await refusal(`${databaseUrl}_absent`)).toContain('Create that database')
  const wrongPassword = await refusal(databaseUrl.replace(/:\w+@/, ':hunter2@'))
  expect(wrongPassword).toContain('Check the user and password')
  expect(wrongPassword).not.toContain('hunter2')
})

test('no part of a password shows, even one that breaks the URL', async () => {
  const address = `127.0.0.1:${await freePort()}/plans`
  for (const password of ['hunter2', 'hunter2#hunter2', '12/hunter2', '12?hunter2', 'hunter2%']) {
    const message = await refusal(`postgresql://owner:${password}@${address}`)
    expect(message).toContain('DATABASE_URL')
    expect(message).not.toContain('hunter2')
  }
  expect(await refusal(`mysql://owner:hunter2@${address}`)).toContain('is not a PostgreSQL URL')
})
