import { afterAll, beforeAll, expect, test } from 'vitest'
import { checkOfText } from '@/lib/grounding/check'
import { design, run } from '@/lib/grounding/testing/run'
import { unit } from '@/lib/grounding/testing/shop'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import type { Snapshot } from '@/lib/repo/snapshot'
import { makeRepository, type TestRepository } from '@/lib/repo/testing/make-repository'
import { draftPlan } from './testing/draft-plan'

const REQUEST = 'Retry a failed invoice upload three times'
const upload = (note: string) =>
  `// ${note}\nexport function uploadInvoice(invoice) {\n  // A failed invoice upload is not retried.\n  return send(invoice)\n}\n`

let repository: TestRepository
let whole: Snapshot

beforeAll(async () => {
  repository = await makeRepository({
    'package.json': '{}',
    'apps/web/package.json': '{}',
    'apps/web/src/upload-invoice.ts': upload('web'),
    'apps/web/src/upload-invoice.test.ts': "import { uploadInvoice } from './upload-invoice'\n",
    'apps/web/src/routes.ts': "import { uploadInvoice } from './upload-invoice'\n",
    'apps/web-admin/src/upload-invoice.ts': upload('admin'),
    'apps/till/package.json': '{}',
    'apps/till/src/sync.ts': upload('till'),
    'apps/till/src/drawer.ts': 'export function openDrawer() {}\n',
    'tools/ledger/README.md': 'Nothing yet.\n',
  })
  await repository.commit({ 'apps/web/src/upload-invoice.ts': upload('web 2') }, 'Retry a failed invoice upload once')
  await repository.commit(
    { 'apps/web/src/upload-invoice.ts': upload('web 3'), 'apps/till/src/sync.ts': upload('till 2') },
    'Log a failed invoice upload',
  )
  whole = await openSnapshot({ gitDir: repository.dir, indexDir: repository.indexDir, commit: 'HEAD' })
})
afterAll(() => repository.dispose())

test('files, past changes and precedents are found only in the folders, and the whole is left as it was', () => {
  const before = whole.locate(REQUEST)
  expect(before.files[0].path).toBe('apps/web/src/upload-invoice.ts')
  const till = whole.within(['apps/till'])
  expect(till.locate(REQUEST).files[0].path).toBe('apps/till/src/sync.ts')
  expect(till.searchHistory(REQUEST).map(({ subject }) => subject)).not.toContain('Retry a failed invoice upload once')
  const { precedents } = till.forecast(REQUEST)
  expect(precedents.map(({ subject, modified }) => [subject, modified])).toContainEqual([
    'Log a failed invoice upload',
    ['apps/till/src/sync.ts'],
  ])
  for (const { path } of whole.within(['apps/web']).locate(REQUEST, 50).files) expect(path).toMatch(/^apps\/web\//)
  expect(till.within().locate(REQUEST)).toEqual(before)
})

const REQUESTS = [
  REQUEST,
  'Add a Stripe client for refunds',
  'Log the size in apps/web/src/routes.ts',
  'Add a loyalty scheme',
]

test.for([['apps/till'], ['tools/ledger'], ['apps/till/src', 'apps/web-admin']])(
  'every drafted path and pattern lies in %s',
  async (folders) => {
    for (const request of REQUESTS) {
      const plan = await draftPlan(request, whole.within(folders))
      const paths = [
        ...plan.design.units.flatMap(({ files }) => files.map(({ path }) => path)),
        ...plan.research.patterns.map(({ citation }) => citation.path),
      ]
      expect(paths.length, request).toBeGreaterThan(0)
      expect(
        paths.filter((path) => !folders.some((folder) => path.startsWith(`${folder}/`))),
        request,
      ).toEqual([])
    }
  },
)

test('a check points out the paths that reach outside the folders, and a folder that is gone', async () => {
  const check = design(
    [
      unit(1, [
        ['modify', 'apps/till/src/sync.ts'],
        ['create', 'apps/till/src/retry.ts'],
        ['modify', 'apps/till/src/*.ts'],
        ['modify', 'apps/web/src/routes.ts'],
        ['modify', 'apps/*/package.json'],
      ]),
    ],
    { problem: REQUEST },
  )
  const subject = { ...check.subject, folders: ['apps/kiosk', 'apps/till'] }
  const { review, verdict, claims } = await run({ ...check, subject }, { repository })
  expect(review.contradictions.map(({ kind, subject }) => [kind, subject])).toEqual([
    ['missing-folder', 'apps/kiosk/'],
    ['outside-folders', 'apps/web/src/routes.ts'],
    ['outside-folders', 'apps/*/package.json'],
  ])
  expect(claims.every(({ status }) => status === 'holds')).toBe(true)
  expect(verdict.confidence).not.toBe('HIGH')
  for (const { path } of review.omissions) expect(path).toMatch(/^apps\/till\//)

  const text = checkOfText(`${REQUEST} in uploadInvoice`, 'mini')
  const { files, closest } = await run(
    { ...text, subject: { ...text.subject, folders: ['apps/till'] } },
    { repository },
  )
  expect([...files, ...closest].map(({ path }) => path.split('/', 2).join('/'))).not.toContain('apps/web')
})
