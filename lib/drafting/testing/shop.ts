import { openSnapshot } from '@/lib/repo/open-snapshot'
import type { Snapshot } from '@/lib/repo/snapshot'
import { makeRepository, type Files } from '@/lib/repo/testing/make-repository'
import { afterAll, beforeAll, onTestFinished } from 'vitest'

async function open(files: Files) {
  const repository = await makeRepository(files)
  const snapshot = await openSnapshot({
    gitDir: repository.dir,
    commit: await repository.head(),
    indexDir: repository.indexDir,
  })
  return { snapshot, dispose: repository.dispose }
}

/** A real repository of these files, for one test. */
export async function snapshotOf(files: Files): Promise<Snapshot> {
  const { snapshot, dispose } = await open(files)
  onTestFinished(dispose)
  return snapshot
}

const notifier = (name: string) =>
  `export function sendBy${name}(text: string) {\n  return fetch('https://${name.toLowerCase()}.example.test', { body: text })\n}\n`

const SHOP: Files = {
  'package.json': JSON.stringify({
    engines: { node: '>=20' },
    dependencies: { express: '^4.19.0', '@prisma/client': '^5.0.0' },
    devDependencies: { typescript: '^5.4.0', vitest: '^1.0.0' },
  }),
  'prisma/schema.prisma': 'model Order {\n  id Int @id\n  total Int\n}\n',
  'prisma/migrations/20240101000000_init/migration.sql': 'CREATE TABLE "Order" (id int, total int);\n',
  'docs/invoices.md':
    '# Invoices\n\nWelcome to this page.\n\nAn invoice total must be rounded to whole cents. Nothing else matters.\n',
  'docs/archives/invoices.md': '# Old\n\nAn invoice total was once rounded to whole cents.\n',
  'src/server.ts': "import { router } from './routes/index'\n\nexport function listen() {\n  return router\n}\n",
  'src/routes/index.ts':
    "import { showInvoice } from './invoices'\nimport { login } from '../auth/login'\n\nexport const router = { showInvoice, login }\n",
  'src/routes/invoices.ts':
    "import { invoiceTotal } from '../billing/invoice-total'\n\nexport function showInvoice(order: number[]) {\n  return `Invoice page, total ${invoiceTotal(order)}`\n}\n",
  'src/billing/invoice-total.ts':
    '/** Adds up the lines of an invoice. */\nexport function invoiceTotal(lines: number[]) {\n  const total = lines.reduce((sum, cents) => sum + cents, 0)\n  return Math.round(total)\n}\n',
  'src/billing/invoice-total.test.ts':
    "import { invoiceTotal } from './invoice-total'\n\ntest('adds', () => expect(invoiceTotal([1])).toBe(1))\n",
  'src/auth/session.ts':
    '/** Login state, in memory. */\nconst sessions = new Map()\n\nexport function saveLoginSession(user: string) {\n  sessions.set(user, { login: true, state: "memory" })\n}\n',
  'src/auth/login.ts':
    "import { saveLoginSession } from './session'\n\nexport function login(user: string) {\n  saveLoginSession(user)\n}\n",
  'src/notifiers/email.ts': notifier('Email'),
  'src/notifiers/sms.ts': notifier('Sms'),
  'src/notifiers/push.ts': notifier('Push'),
  'src/notify.ts':
    ['email', 'sms', 'push'].map((name) => `import * as ${name} from './notifiers/${name}'\n`).join('') +
    'export const all = [email, sms, push]\n',
  'src/legacy.ts': 'export const legacy = 1\n',
  'src/report.ts': "import { legacy } from './legacy'\n\nexport const report = legacy\n",
}

/** A small web shop, shared by the tests of one file. */
export function sharedShop(): () => Snapshot {
  let opened: Awaited<ReturnType<typeof open>>
  beforeAll(async () => {
    opened = await open(SHOP)
  })
  afterAll(() => opened.dispose())
  return () => opened.snapshot
}
