import { expect, test } from 'vitest'
import { assess } from '@/lib/engine/plan/assess'
import { summarize } from '@/lib/engine/plan/summary'
import { after, afterEdit, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { assessRisk, riskAreasOf } from './risk'
import { research } from './testing/artifacts'

const changing = (path, intent = 'modify') => makeDesign([makeUnit(1, { files: [{ path, intent }] })])
const withFiles = (plan, ...paths) =>
  afterEdit(
    plan,
    'unit.u1.files',
    paths.map((path) => ({ path, intent: 'modify' })),
  )

test.each([
  ['src/billing/charge.ts', 'payments'],
  ['`src/billing/round.ts:12`', 'payments'],
  ['app/services/StripeWebhook.rb', 'payments'],
  ['src/billing/monthly/invoice.ts', 'payments'],
  ['src/auth/session.ts', 'security'],
  ['src/auth/', 'security'],
  ['app/api/auth/[...all]/route.ts', 'security'],
  ['src/main/java/shop/JWTFilter.java', 'security'],
  ['accounts/password_reset.py', 'security'],
  ['prisma/schema.prisma', 'migrations'],
  ['prisma/migrations/add_due_date/migration.sql', 'migrations'],
  ['db/migrate/20270104_add_due_date.rb', 'migrations'],
  ['proto/orders.proto', 'api-design'],
  ['infra/main.tf', 'infrastructure'],
])('%s confirms %s', (path, area) => {
  expect(assessRisk(research(), changing(path)).areas).toEqual([area])
})

test.each([
  'src/authors/list.ts',
  'src/blog/author.ts',
  'src/parser/token.ts',
  'src/http/session.py',
  'src/board/card.ts',
  'src/log/index.ts',
  'src/auth/session.test.ts',
  'src/auth/README.md',
  'src/auth/login.css',
  'src/auth/LoginButton.tsx',
  'src/billing/format-date.ts',
  'src/billing/reports/csv.ts',
  'locales/en/billing.json',
  'changelogs/fragments/empty_password.yml',
  'django/db/migrations/autodetector.py',
])('%s stays LOW', (path) => {
  expect(assessRisk(research(), changing(path)).level).toBe('LOW')
})

test('a new migration counts whatever its name', () => {
  expect(assessRisk(research(), changing('shop/migrations/add_due.py', 'create')).level).toBe('MEDIUM')
})

test('a neighbour is mentioned, so that a member can confirm it', () => {
  const plan = withFiles(makePlan('develop'), 'src/auth/LoginButton.tsx')
  expect(riskAreasOf(plan.research, plan.design)).toMatchObject([{ area: 'security', confirmedByEvidence: false }])
  const confirmed = after(plan, { type: 'judgeRiskArea', area: 'security', confirmed: true, reason: 'It posts' })
  expect(assess(confirmed).risk.level).toBe('HIGH')
})

test('risk, its score and the tier follow each edit of the files', () => {
  const plan = withFiles(makePlan('develop'), 'src/auth/session.ts', 'src/billing/charge.ts')
  expect(assess(plan)).toMatchObject({ risk: { level: 'CRITICAL' }, tier: { floor: 'deep' } })
  expect(assess(plan).complexity.dimensions[2].evidence).toContain(
    'Security: The design changes `src/auth/session.ts`.',
  )
  expect(summarize(plan, {}).risk).toBe('CRITICAL')
  expect(assess(withFiles(plan, 'src/export/queue.ts')).risk.level).toBe('LOW')
})

test('such a file takes a quick plan to the full pace', () => {
  const quick = { ...makePlan('develop'), pace: 'speed' }
  expect(withFiles(quick, 'src/export/queue.ts').pace).toBe('speed')
  expect(withFiles(quick, 'src/auth/session.ts')).toMatchObject({ pace: 'full', escalatedBecause: 'its risk is high' })
})

test('a dismissal covers the files that its author saw, and no later one', () => {
  const plan = withFiles(makePlan('develop'), 'src/auth/session.ts')
  const dismissed = after(plan, { type: 'judgeRiskArea', area: 'security', confirmed: false, reason: 'A comment only' })
  expect(assess(dismissed).risk).toMatchObject({ level: 'LOW', judged: 'HIGH' })
  expect(assess(withFiles(dismissed, 'src/auth/session.ts', 'src/export/queue.ts')).risk.level).toBe('LOW')
  expect(assess(withFiles(dismissed, 'src/auth/session.ts', 'src/auth/password.ts')).risk.level).toBe('HIGH')
})
