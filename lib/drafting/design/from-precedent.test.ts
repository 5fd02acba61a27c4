import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { draftRequest } from '@/lib/drafting/draft-request'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import { makeRepository } from '@/lib/repo/testing/make-repository'

let repository, snapshot
const commits = {}
const filesOf = ({ design }) =>
  design.units.map(({ files }) =>
    files.flatMap(({ intent, path }) => (intent === 'test' ? [] : `${intent} ${path}`)).toSorted(),
  )
const layers = (thing) => [
  `server/models/${thing}.ts`,
  `server/routes/${thing}s.ts`,
  `server/presenters/${thing}.ts`,
  `server/policies/${thing}.ts`,
  `app/models/${thing}.ts`,
  `app/dialogs/${thing}.tsx`,
  `app/lists/${thing}s.tsx`,
]
const withField = (thing, field) =>
  Object.fromEntries(layers(thing).map((path) => [path, `export const ${thing} = { ${field}: '${path}' }\n`]))

beforeAll(async () => {
  repository = await makeRepository({
    ...withField('coupon', 'code'),
    ...withField('basket', 'lines'),
    'app/tokens/expiry-date-picker.tsx': 'export function ExpiryDatePicker(expiry, date) { return expiry + date }\n',
    'server/migrations/001-start.js': 'create()\n',
    'exports.json': '[]\n',
    'locales/en.json': '{"total": "Total"}\n',
  })
  for (const [index, field] of ['colour', 'owner', 'note'].entries()) {
    const migration = { [`server/migrations/00${index + 2}-coupon-${field}.js`]: `addColumn('${field}')\n` }
    commits[field] = await repository.commit(
      { ...withField('coupon', field), ...migration },
      `Add a ${field} to coupons`,
    )
  }
  for (const name of ['body-limit', 'cors', 'request-id']) {
    const files = {
      [`src/plugins/${name}/index.ts`]: `export const run = '${name}'\n`,
      'exports.json': `["${name}"]\n`,
    }
    commits[name] = await repository.commit(files, `Add the ${name} plugin`)
  }
  snapshot = await openSnapshot({ gitDir: repository.dir, commit: 'HEAD', indexDir: repository.indexDir })
})
afterAll(() => repository.dispose())

test('an addition copies the last additions to its target, in layers, and not the feature that shares its words', async () => {
  const plan = await draftRequest('Let buyers set an expiry date on a coupon', snapshot)
  expect(filesOf(plan)).toEqual([
    ['create server/migrations/005-expiry-date.js', 'modify server/models/coupon.ts'],
    ['modify server/policies/coupon.ts', 'modify server/presenters/coupon.ts', 'modify server/routes/coupons.ts'],
    ['modify app/dialogs/coupon.tsx', 'modify app/lists/coupons.tsx', 'modify app/models/coupon.ts'],
  ])
  const [schema, server, app] = plan.design.units
  expect(server.dependsOn).toEqual([schema.id])
  expect(app.dependsOn).toContain(server.id)
  expect(app.criteria.map(({ text }) => text)).toEqual(['Let buyers set an expiry date on a coupon'])
  expect(plan.design.basis.precedents.map(({ commit }) => commit)).toContain(commits.note)
  expect(plan.design.basis.guess).toBeNull()
})

test('one more of a kind is named like its siblings, and listed where they were', async () => {
  const plan = await draftRequest('Add a rate limit plugin that answers 429', snapshot)
  expect(filesOf(plan)).toEqual([['create src/plugins/rate-limit/index.ts', 'modify exports.json']])
})

test('a named commit is mapped onto the thing that the request is about', async () => {
  const plan = await draftRequest('Add a note to baskets', snapshot, commits.note.slice(0, 7))
  expect(filesOf(plan).flat().toSorted()).toEqual(
    ['create server/migrations/005-note-baskets.js', ...layers('basket').map((path) => `modify ${path}`)].toSorted(),
  )
  expect(plan.design.basis).toMatchObject({ followed: commits.note, guess: null })
})

test('an unknown commit is refused by its name', async () => {
  await expect(draftRequest('Add a note to baskets', snapshot, 'abcdef12')).rejects.toThrow('no commit “abcdef12”')
})

test('a request that nothing matches is called a guess', async () => {
  expect((await draftRequest('Calibrate the telescope mirrors', snapshot)).design.basis.guess).toMatch(
    /^No file is a clear match/,
  )
})

test('a unit of translations has no test', async () => {
  const { design } = await draftRequest('Reword the total in locales/en.json', snapshot)
  expect(design.units.map(({ files }) => files)).toEqual([[{ path: 'locales/en.json', intent: 'modify' }]])
})

test('additions that changed a twin too do not crowd out those to the target alone', async () => {
  const [own, twin, query] = ['cmd/order/list.ts', 'cmd/refund/list.ts', 'api/query.ts']
  const changed = (flag, paths) => Object.fromEntries(paths.map((path) => [path, `export const by = '${flag}'\n`]))
  const tool = await makeRepository(changed('id', [own, twin, query]))
  onTestFinished(tool.dispose)
  for (const flag of ['buyer', 'city']) await tool.commit(changed(flag, [own, query]), `Add --${flag} to order list`)
  for (const flag of ['json', 'limit', 'web', 'csv', 'wide'])
    await tool.commit(changed(flag, [own, twin]), `Add --${flag} to order list`)
  const opened = await openSnapshot({ gitDir: tool.dir, commit: 'HEAD', indexDir: tool.indexDir })
  expect(filesOf(await draftRequest('Add a --courier flag to order list', opened)).flat()).toEqual([
    `modify ${query}`,
    `modify ${own}`,
  ])
})
