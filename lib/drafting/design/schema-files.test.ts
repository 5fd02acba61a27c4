import { expect, test } from 'vitest'
import { briefOf } from '@/lib/drafting/request/brief'
import { snapshotOf } from '@/lib/drafting/testing/shop'
import { schemaFiles } from './schema-files'

test.each([
  ['db/migrate/20240101000000_create_users.rb', 'db/migrate/20270104093000_due_date.rb'],
  ['shop/migrations/0009_price.py', 'shop/migrations/0010_due_date.py'],
  ['db/migration/V9__price.sql', 'db/migration/V10__due_date.sql'],
  ['migrations/000003_price.up.sql', 'migrations/000004_due_date.up.sql'],
  ['migrations/20240101000000-add-price.js', 'migrations/20270104093000-due-date.js'],
  ['prisma/migrations/20240101000000_init/migration.sql', 'prisma/migrations/20270104093000_due_date/migration.sql'],
])('the migration after %s is %s', async (last, next) => {
  const brief = briefOf({ request: 'Store a due date in the database', scope: null })
  const files = schemaFiles(brief, '', '', '2027-01-04T09:30:00.000Z', await snapshotOf({ [last]: 'x\n' }))
  expect(files).toEqual([expect.objectContaining({ path: next, intent: 'create' })])
})
