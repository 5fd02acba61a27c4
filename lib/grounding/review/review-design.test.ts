import { describe, expect, test } from 'vitest'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { design, openShop, owned, QUEUE, run, unrelated } from '../testing/run'
import { makeShop, unit, UNRELATED_PROBLEM } from '../testing/shop'
import { fitOf } from './review-design'

openShop()

const modify = (...paths) => paths.map((path) => ['modify', path])
const standings = ({ review }) => Object.fromEntries(review.files.map(({ path, standing }) => [path, standing]))

describe('the fit of a design', () => {
  test('is the basis of its confidence, with a reason for each file', async () => {
    const files = [...modify('src/export/queue.ts', 'src/export/retry.ts'), ['test', 'src/export/queue.test.ts']]
    const { verdict, reasons, review } = await run(design([unit(1, files)]))
    expect(verdict.confidence).toBe('HIGH')
    expect(reasons[0].text).toBe('The design fits the request. 3 of the 3 planned files are supported.')
    expect(review.files.map(({ reason }) => reason)).toEqual([
      expect.stringContaining('match for the request'),
      expect.stringContaining('src/export/queue.ts'),
      'A test for U1',
    ])
  })

  test('is LOW for another change, however well the request matches, and says where it points', async () => {
    const units = [unit(1, modify('src/avatar.ts'), { name: 'Show the avatar', goal: 'No invoice export is lost.' })]
    const evidence = await run(design(units))
    expect(evidence.sources[0].matches).toBeGreaterThanOrEqual(3)
    expect(evidence.verdict.confidence).toBe('LOW')
    expect(standings(evidence)).toEqual({ 'src/avatar.ts': 'stray' })
    expect(evidence.review.summary).toContain('points first to src/export/')
  })

  test('counts the words of a unit that serves the request', async () => {
    const name = 'Give a coupon when an invoice export has failed'
    const { review } = await run(
      design([...QUEUE, unit(2, modify('src/coupon.ts'), { name, goal: 'The shopper has a coupon' })]),
    )
    expect(review.files[1]).toMatchObject({ standing: 'supported', reason: expect.stringContaining('what U2 says') })
  })

  test('flags one stray file among right ones, and names what is left out', async () => {
    const evidence = await run(design([unit(1, modify('src/export/queue.ts', 'src/menu.ts'))]))
    expect(standings(evidence)).toEqual({ 'src/export/queue.ts': 'supported', 'src/menu.ts': 'stray' })
    expect(evidence.review.omissions).toContainEqual(
      expect.objectContaining({ path: 'src/export/retry.ts', unitId: 'u1' }),
    )
  })

  test.each(['asdf qwerty', 'blorp zibble wug', 'Make it better', 'lorem ipsum dolor'])(
    'is poor for “%s”',
    async (problem) => {
      const check = unrelated([['create', `src/${problem.replaceAll(' ', '-')}.ts`], ...modify('src/routes.ts')])
      const { verdict, reasons } = await run({ ...check, subject: { ...check.subject, problem } })
      expect(verdict).toMatchObject({ confidence: 'LOW', newGround: false })
      expect(reasons[0].text).toContain('does not say what should change')
    },
  )

  test('is never good when none of its files is supported, whatever the model makes of the whole', () => {
    const fitWith = (standing) =>
      fitOf({ fit: 'good', belongs: true }, new Map([['bun.lock', { standing }]]), [{ path: 'bun.lock', exists: true }])
    expect(['supported', 'doubtful', 'stray'].map(fitWith)).toEqual(['good', 'doubtful', 'doubtful'])
  })

  test('finds new ground in a new migration, and none in an old one', async () => {
    const repository = await owned(makeRepository({ 'db/migrations/001-orders.js': 'export const up = 1\n' }))
    const isNewGround = async (file) => (await run(unrelated([file]), { repository })).verdict.newGround
    expect(await isNewGround(['create', 'db/migrations/002-sky.js'])).toBe(true)
    expect(await isNewGround(['modify', 'db/migrations/001-orders.js'])).toBe(false)
  })

  test('is no new ground for holding a route among unrelated files', async () => {
    const { verdict } = await run(
      design([unit(1, modify('src/routes.ts', 'src/menu.ts'))], { problem: UNRELATED_PROBLEM }),
    )
    expect(verdict).toMatchObject({ confidence: 'LOW', newGround: false })
  })
})

test('history shows what a change of this kind always needs', async () => {
  const repository = await owned(makeShop())
  const exported = []
  for (const [index, name] of ['gzip', 'cors', 'etag', 'csrf'].entries()) {
    exported.push(`./${name}`)
    const manifest = { 'exports.json': JSON.stringify(exported) }
    await repository.commit(
      { ...manifest, [`src/middleware/${name}/index.ts`]: `export const ${name} = 1\n` },
      `Add ${name} middleware`,
    )
    const migration = { [`db/migrations/000${index + 1}_add_${name}.sql`]: `ALTER TABLE stock ADD ${name} int;\n` }
    await repository.commit(
      { ...migration, 'src/stock.ts': `export const stockColumns = ${index}\n` },
      `Store ${name} in stock`,
    )
  }
  const omissions = async (problem, files) =>
    (await run(design([unit(1, files)], { problem }), { repository })).review.omissions

  expect(
    (await omissions('Add a throttle middleware', [['create', 'src/middleware/throttle/index.ts']]))[0],
  ).toMatchObject({
    path: 'exports.json',
    isLikely: true,
    reason: 'Changed in 4 of the last 4 commits that added a file like src/middleware/throttle/index.ts',
  })
  const migration = { path: 'db/migrations/0005_store_weight_stock.sql', intent: 'create' }
  const weight = 'Store the weight in stock'
  expect(await omissions(weight, modify('src/stock.ts'))).toContainEqual(expect.objectContaining(migration))
  const whole = await omissions(weight, [...modify('src/stock.ts'), ['create', 'db/migrations/0005_weight.sql']])
  expect(whole.filter(({ intent }) => intent === 'create')).toEqual([])
})

describe('a contradiction', () => {
  const found = async (check, options) => (await run(check, options)).review.contradictions

  test('is deleting a file that an unplanned one imports, and caps the confidence', async () => {
    const files = [...modify('src/export/queue.ts'), ['delete', 'src/export/retry.ts']]
    const { review, verdict } = await run(design([unit(1, files)]))
    expect(review.contradictions).toMatchObject([
      { kind: 'still-imported', fix: { add: [{ path: 'src/export/worker.ts' }] } },
    ])
    expect(verdict.confidence).toBe('MEDIUM')
    expect(await found(design([unit(1, [...files, ...modify('src/export/worker.ts')])]))).toEqual([])
  })

  test('is editing an old migration or a generated file, but not their tools or a lock file', async () => {
    const files = {
      'db/migrations/0001_init.sql': 'CREATE TABLE a (id int);\n',
      'api/types.go': '// Code generated by stringer. DO NOT EDIT.\npackage api\n',
      'db/migrations/runner.ts': 'export {}\n',
      'package-lock.json': '{}\n',
    }
    const repository = await owned(makeRepository(files))
    expect(await found(design([unit(1, modify(...Object.keys(files)))]), { repository })).toMatchObject([
      { kind: 'old-migration', subject: 'db/migrations/0001_init.sql' },
      { kind: 'generated-file', subject: 'api/types.go' },
    ])
  })

  test('is editing a generated file with its caller, but not with what it is made from', async () => {
    const version = (number) => ({
      'src/api.ts': `// @generated from schema/api.proto\nexport const api = ${number}\n`,
      'src/client.ts': `import { api } from './api'\nexport const client = api + ${number}\n`,
      'rpc/api.pb.go': `// Code generated by protoc. DO NOT EDIT.\npackage rpc\nconst Api = ${number}\n`,
      'main.go': `package main\nimport "example.com/shop/rpc"\nconst client = rpc.Api + ${number}\n`,
      'codegen.yml': `version: ${number}\n`,
    })
    const repository = await owned(makeRepository({ ...version(0), 'schema/api.proto': 'message Api {}\n' }))
    for (const number of [1, 2]) await repository.commit(version(number), 'Extend the API')
    const beside = (other, output = 'src/api.ts') => found(design([unit(1, modify(output, other))]), { repository })
    expect(await beside('src/client.ts')).toMatchObject([{ kind: 'generated-file', subject: 'src/api.ts' }])
    expect(await beside('main.go', 'rpc/api.pb.go')).toMatchObject([{ kind: 'generated-file' }])
    expect(await beside('schema/api.proto')).toEqual([])
    expect(await beside('codegen.yml')).toEqual([])
  })

  test('is a member that its class lacks, though another class has it', async () => {
    const repository = await owned(
      makeRepository({
        'src/base.ts': 'export class Base {\n  save() {\n  }\n}\n',
        'src/share.ts': 'export class Share extends Base {\n  revoke() {\n  }\n}\n',
        'src/key.ts': 'export class ApiKey {\n  isExpired() {\n  }\n}\n',
      }),
    )
    const saying = (approach) => found(design([unit(1, modify('src/share.ts'))], { approach }), { repository })
    expect(await saying('Use the existing `Share.isExpired()`, then Share.revoke() and `Share.save()`.')).toMatchObject(
      [{ kind: 'missing-member', subject: 'Share.isExpired' }],
    )
    expect(await saying('Add `Share.isExpired()`. The route calls `Share.isExpired()` and `JSON.parse()`.')).toEqual([])
    const calling = (before) => saying(`${before}\n\nThe route calls \`Share.isExpired()\`.`)
    expect(await calling('Add an `isExpired()` method to the model.')).toEqual([])
    expect(await calling('```ts\nisExpired() {\n  return true\n}\n```')).toEqual([])
    expect(await calling('```ts\nif (share.isExpired()) refuse()\n```')).toHaveLength(1)
  })

  test('is a line past the end of a file, in a path or in prose', async () => {
    const units = [unit(1, modify('src/export/queue.ts:2-900', 'src/export/retry.ts:5'))]
    expect(await found(design(units, { approach: 'See `src/export/worker.ts:6`.' }))).toMatchObject([
      { kind: 'past-the-end', fix: { add: [{ path: 'src/export/queue.ts' }] } },
      { message: 'There is no line 6: the file has 5 lines.', unitId: null },
    ])
    const approach = 'See `src/export/worker.ts` lines 2-70, and src/export/retry.ts, line 80.'
    expect(await found(design(QUEUE, { approach }))).toHaveLength(2)
  })

  test('is a criterion that no test could fail', async () => {
    const texts = ['It works', 'Everything works as expected.', 'All tests pass', 'A retried export works offline']
    const criteria = texts.map((text, index) => ({ id: `c${index}`, text }))
    const contradictions = await found(design([unit(1, modify('src/export/queue.ts'), { criteria })]))
    expect(contradictions.map(({ subject }) => subject)).toEqual(texts.slice(0, 3))
  })
})
