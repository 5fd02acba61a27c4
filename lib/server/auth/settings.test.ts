import { expect, test } from 'vitest'
import { examineServices } from '@/lib/cli/operator/examine-services'
import { parseEnvironment } from '@/lib/server/core/environment'
import { startMailServer } from '@/lib/server/core/testing/mail-server'
import { startProvider } from './testing/provider'

const CLIENT = { GROUNDPLAN_OIDC_CLIENT_ID: 'id', GROUNDPLAN_OIDC_CLIENT_SECRET: 'secret' }

test('sign-on and mail are off until they are set', () => {
  expect(parseEnvironment({ ...process.env, GROUNDPLAN_OIDC_ISSUER: '' })).toMatchObject({ signOn: null, mail: null })
})

test.each([
  [CLIENT, 'GROUNDPLAN_OIDC_ISSUER: must be set, since GROUNDPLAN_OIDC_CLIENT_ID is'],
  [{ ...CLIENT, GROUNDPLAN_OIDC_ISSUER: 'http://127.0.0.1.example.test' }, 'must be an https address'],
  [{ GROUNDPLAN_PASSWORDS: 'off' }, 'GROUNDPLAN_OIDC_ISSUER: must be set, since GROUNDPLAN_PASSWORDS is off'],
  [{ GROUNDPLAN_PASSWORDS: 'false' }, 'must be on or off'],
  [{ GROUNDPLAN_SMTP_URL: 'smtp://mail.example.test' }, 'GROUNDPLAN_MAIL_FROM: must be set'],
  [{ GROUNDPLAN_SMTP_URL: 'mail.example.test:587' }, 'must look like smtp://'],
])('%j is refused', (variables, words) => {
  expect(() => parseEnvironment({ ...process.env, ...variables })).toThrow(words)
})

test('the doctor says whether the provider and the mail server answer, and shows no password', async () => {
  const [provider, mail] = [await startProvider(), await startMailServer()]
  const variables = { ...provider.variables, ...mail.variables }
  const examine = (changes = {}) => examineServices({ ...variables, ...changes }, 'http://localhost:3000')
  provider.serve('http://localhost:3000')
  expect(await examineServices({}, 'http://localhost:3000')).toEqual([])
  expect(await examine()).toMatchObject([
    { check: 'sign-on', state: 'ok', message: expect.stringContaining('3000/api/auth/sign-on/callback') },
    { check: 'mail', state: 'ok' },
  ])

  const wrong = await examine({
    GROUNDPLAN_OIDC_ISSUER: `${variables.GROUNDPLAN_OIDC_ISSUER}/realm`,
    GROUNDPLAN_SMTP_URL: variables.GROUNDPLAN_SMTP_URL.replace('@', 'hidden@'),
  })
  expect(wrong).toMatchObject([
    { state: 'problem' },
    { state: 'warning', message: expect.stringContaining('Wrong password') },
  ])
  expect(JSON.stringify(wrong)).not.toContain('hidden')

  await Promise.all([provider.stop(), mail.stop()])
  expect(await examine()).toMatchObject([
    { state: 'problem', message: expect.stringContaining('cannot be reached') },
    { state: 'warning', message: expect.stringContaining('ECONNREFUSED') },
  ])
})
