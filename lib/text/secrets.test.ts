import { expect, test } from 'vitest'
import { holdsSecret, isSecretPath, MASK, maskLines, maskSecrets } from './secrets'

test('files of secrets are told by name from code about secrets', () => {
  const secret = [
    '.env',
    'api/.env.production',
    'tls/site.pem',
    'id_ed25519',
    'config/secrets.yml',
    'prod.tfvars',
    '.npmrc',
    'secrets/db_password',
    'client_secret_123-abc.apps.json',
  ]
  const plain = [
    'src/environment.ts',
    'src/secrets.ts',
    'app/reset-password.tsx',
    'keys.py',
    'config/limits.yml',
    '.env.example',
    'src/secrets/store.go',
    'locales/en/password.json',
    'mail/reset_password.txt',
  ]
  expect([...secret, ...plain].filter(isSecretPath)).toEqual(secret)
})

const FILLER = 'a1'.repeat(12)

test.each([
  ['', `ghp_${FILLER}`, ''],
  ['new Client("', `sk-${FILLER}`, '")'],
  ['postgres://shop:', 'hunter', '@db/shop'],
  ["apiKey: '", FILLER, "',"],
  ['  "client_secret": "', FILLER, '"'],
  ['password: ', FILLER, ' # live'],
  ['export DB_PASSWORD=', 'hunter', ''],
  ['      POSTGRES_PASSWORD: ', 'correct.horse', '\r'],
  ["SECRET_KEY = '", 'django-insecure-x!(z', "'"],
  ['Server=db;User=sa;Password=', 'hunter', ';'],
  ["signingKey: process.env.KEY ?? '", FILLER, "',"],
  ['sign(process.env.JWT_SECRET || "', FILLER, '")'],
  ['key = os.environ.get("SECRET_KEY", "', FILLER, '")'],
  ['password = os.getenv("DB", "', FILLER, '")'],
  ['<add key="MailPassword" value="', FILLER, '" />'],
  ['token: |\n    ', FILLER, ''],
  ['mysql -u root -p', 'hunter', ' shop'],
  ['deploy --api-key ', FILLER, ' --now'],
  ['<password>', 'hunter', '</password>'],
  ['curl -H "Authorization: Bearer ', FILLER, '"'],
  ['https://hooks.slack.com/services/', `T0/B0/${FILLER}`, ''],
  ['    "', 'Ab1+'.repeat(16), '\\n" +'],
])('in %s%s%s only the value is masked', (before, secret, after) => {
  const masked = `a\n${before}${MASK}${after}\nb`
  expect(maskSecrets(`a\n${before}${secret}${after}\nb`)).toBe(masked)
  expect(maskSecrets(masked)).toBe(masked)
})

test('look-ups, placeholders, labels and versions stay', () => {
  const plain = [
    'password = request.form["password"]',
    'token: process.env.TOKEN_2',
    'secret: "${SECRET_1}"',
    'API_TOKEN: ${{ secrets.TOKEN }}',
    'API_TOKEN: string',
    'API_TOKEN: process.env.API_TOKEN',
    "const RESET_PASSWORD = 'RESET_PASSWORD'",
    'password: "Password"',
    "token: options.token ?? 'anonymous'",
    'check(token, "sha256-digest")',
    'mysql -u root -p"$PASSWORD" --port 3306',
    'login --password-stdin --token $TOKEN_2',
    '"jsonwebtoken": "^9.0.2-beta1"',
    'postgres://shop:${PASSWORD}@db',
    'a task-queue-for-the-exports-2',
    'http://localhost:3000/@me',
    'if (text.startsWith("-----BEGIN PRIVATE KEY-----")) parse(text)',
  ]
  expect(plain.filter((line) => holdsSecret(`${line}\n`))).toEqual([])
})

test('a private key is masked whole, and every line keeps its number', () => {
  const [begin, end] = ['BEGIN', 'END'].map((word) => `-----${word} RSA PRIVATE KEY-----`)
  expect(maskLines('a.go', ['a', begin, FILLER, 'Zz==', end, 'b'])).toEqual(['a', begin, MASK, MASK, end, 'b'])
  expect(maskSecrets(`"${begin}\\n${FILLER}\\nZz==\\n${end}"`)).toBe(`"${begin}${MASK}${end}"`)
  expect(maskLines('.env', ['A=b', 'C=d'])).toEqual([MASK, MASK])
})
