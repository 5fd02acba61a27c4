import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deriveTestPath } from './test-path'
import { SEEDED } from './testing/arbitrary-units'

const derive = (source, examples = [], taken = [], hint = '') =>
  deriveTestPath({ source, hint, examples, taken: new Set(taken) })

test.each([
  ['src/export/jobs.ts', 'src/auth/login.spec.ts', 'src/export/jobs.spec.ts'],
  ['src/ui/Menu.tsx', 'src/auth/__tests__/login.test.ts', 'src/ui/__tests__/Menu.test.tsx'],
  ['src/export/jobs.ts', 'tests/auth/login.test.ts', 'tests/export/jobs.test.ts'],
  ['src/export/jobs.ts', 'test/unit/auth/login.test.ts', 'test/unit/export/jobs.test.ts'],
  ['packages/b/src/jobs.ts', 'packages/a/tests/login.test.ts', 'packages/b/tests/jobs.test.ts'],
  ['src/node/plugins/css.ts', 'src/node/__tests__/plugins/json.spec.ts', 'src/node/__tests__/plugins/css.spec.ts'],
  ['app/models/order.rb', 'spec/models/user_spec.rb', 'spec/models/order_spec.rb'],
  ['store/lib/store/cases/cart.rb', 'store/test/cases/user_test.rb', 'store/test/cases/cart_test.rb'],
  ['src/shop/sessions.py', 'tests/test_basic.py', 'tests/test_sessions.py'],
  ['src/shop/json/__init__.py', 'tests/test_basic.py', 'tests/test_json.py'],
  ['shop/contrib/auth/forms.py', 'tests/auth_tests/test_views.py', 'tests/auth_tests/test_forms.py'],
  ['proxy/health.go', 'cmd/main_test.go', 'proxy/health_test.go'],
  ['api/src/main/java/shop/Cart.java', 'core/src/test/java/shop/UserTest.java', 'api/src/test/java/shop/CartTest.java'],
  ['crates/walk/src/dir.rs', 'crates/walk/tests/ignore.rs', 'crates/walk/tests/dir.rs'],
  ['db/add-orders.sql', 'tests/test_basic.py', 'tests/test_add_orders.py'],
  ['src/Cart.vue', 'src/list.spec.js', 'src/Cart.spec.js'],
])('the test of %s follows %s', (source, example, expected) => {
  expect(derive(source, [example])).toBe(expected)
})

test.each([
  ['src/jobs.ts', 'src/jobs.test.ts'],
  ['shop/jobs.py', 'tests/test_jobs.py'],
  ['proxy/health.go', 'proxy/health_test.go'],
  ['crates/walk/src/dir.rs', 'crates/walk/tests/dir.rs'],
  ['app/models/order.rb', 'test/models/order_test.rb'],
  ['src/main/kotlin/shop/Cart.kt', 'src/test/kotlin/shop/CartTest.kt'],
  ['src/Billing/Invoice.php', 'tests/Billing/InvoiceTest.php'],
  ['include/ring.hpp', 'tests/ring_test.cpp'],
])('with no example, the test of %s follows its language', (source, expected) => {
  expect(derive(source)).toBe(expected)
})

test('examples in another language are passed over, and the nearest of the rest leads', () => {
  expect(derive('proxy/health.go', ['web/a.spec.ts'])).toBe('proxy/health_test.go')
  expect(derive('web/cart.ts', ['api/a.test.ts', 'web/b.spec.ts'])).toBe('web/cart.spec.ts')
})

test.each([
  ['src/jobs.ts', 'src/jobs.test.ts', 'src/jobs-failed-export-retried.test.ts'],
  ['jobs.py', 'tests/test_jobs.py', 'tests/test_jobs_failed_export_retried.py'],
  ['src/main/java/Jobs.java', 'src/test/java/JobsTest.java', 'src/test/java/JobsFailedExportRetriedTest.java'],
])('the hint tells a second test of %s apart', (source, taken, expected) => {
  expect(derive(source, [], [taken], 'A failed export is retried')).toBe(expected)
})

test('a derived path is never taken, and never the source itself', () => {
  const source = fc.constantFrom('a.ts', 'a.test.ts', 'tests/a.rs', 'Makefile', 'x/y.py', 'docs/')
  fc.assert(
    fc.property(source, fc.string(), (path, hint) => {
      const taken = new Set([path])
      for (let count = 2; count < 12; count++) {
        expect(taken.add(deriveTestPath({ source: path, hint, examples: [], taken })).size).toBe(count)
      }
    }),
    SEEDED,
  )
})
