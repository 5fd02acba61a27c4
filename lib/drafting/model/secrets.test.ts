import { expect, test } from 'vitest'
import { holdsSecret, isSecretPath, LEFT_OUT, withoutSecrets } from './secrets'

test('files of secrets are told by name from code about secrets', () => {
  const secret = [
    '.env',
    'api/.env.production',
    'tls/site.pem',
    'id_ed25519',
    'config/secrets.yml',
    'prod.tfvars',
    '.npmrc',
  ]
  const plain = ['src/environment.ts', 'src/secrets.ts', 'app/reset-password.tsx', 'keys.py', 'config/limits.yml']
  expect([...secret, ...plain].filter(isSecretPath)).toEqual(secret)
})

test('literal secrets are told from look-ups and placeholders', () => {
  const filler = 'a1'.repeat(12)
  const secret = [
    `ghp_${filler}`,
    `sk-${filler}`,
    'postgres://shop:hunter22@db/shop',
    `apiKey: '${filler}'`,
    `DB_PASSWORD=${filler}`,
  ]
  const plain = [
    'password = request.form["password"]',
    'token: process.env.TOKEN_2',
    'secret: "${SECRET_1}"',
    'postgres://shop:${PASSWORD}@db',
    'a task-queue-for-the-exports-2',
    'http://localhost:3000/@me',
  ]
  expect([...secret, ...plain].filter(holdsSecret)).toEqual(secret)
})

test('a secret in a plan’s text takes its line with it, and a private key all of its own', () => {
  const key = ['BEGIN', 'END'].map((word) => `-----${word} RSA PRIVATE KEY-----`).join('\nAAAA\n')
  expect(withoutSecrets(`Use\n${key}\nand postgres://a:bcd@db\nsoon`)).toBe(`Use\n${LEFT_OUT}\n${LEFT_OUT}\nsoon`)
})
