import { describe, expect, test, vi } from 'vitest'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { design, owned, QUEUE, run, shop, unrelated, openShop } from './testing/run'
import { makeShop, unit, UNRELATED_PROBLEM } from './testing/shop'

openShop()

describe('a design', () => {
  test('is LOW with one wrong path, from its first partial result on', async () => {
    const { verdict, steps } = await run(design([unit(1, [['modify', 'src/export/queu.ts']])]))
    expect(verdict).toMatchObject({ confidence: 'LOW', refutedClaims: 1 })
    expect(steps[0].claims[0].status).toBe('refuted')
  })

  test('gains nothing from real but irrelevant paths, even by naming them, or from new ones', async () => {
    const paths = ['src/basket.ts', 'src/avatar.ts', 'src/colour.ts']
    const check = unrelated([
      ...paths.map((path): ['modify', string] => ['modify', path]),
      ['create', 'src/telescope-gyroscope.ts'],
    ])
    check.subject.design.units[0].goal =
      'Change `basketView` in `src/basket.ts`, avatarView() in avatar.ts and ./src/colour.ts:2.'
    check.subject.design.units[0].name = 'Make it better'
    expect(await run(check)).toMatchObject({
      files: [],
      sharpen: [expect.any(String), expect.stringContaining('attaches')],
      verdict: { confidence: 'LOW', refutedClaims: 0 },
    })
  })

  test('is LOW when its unit and its files agree with each other, and not with the request', async () => {
    expect((await run(design(QUEUE, { problem: UNRELATED_PROBLEM }))).verdict.confidence).toBe('LOW')
  })

  test('with no precedent is new ground once it attaches somewhere real', async () => {
    const { verdict, newGround } = await run(
      unrelated([
        ['create', 'src/telescope.ts'],
        ['modify', 'src/routes.ts'],
      ]),
    )
    expect(verdict).toMatchObject({ confidence: 'MEDIUM', newGround: true })
    expect(newGround.attachPoints).toEqual([{ path: 'src/routes.ts', kind: 'routes' }])
  })

  test('attaches by adding a route beside others, but not by inventing a folder of routes', async () => {
    const repository = await owned(makeRepository({ 'app/basket/page.tsx': 'export default 1\n' }))
    expect((await run(unrelated([['create', 'app/sky/page.tsx']]), { repository })).verdict.newGround).toBe(true)
    expect((await run(unrelated([['create', 'routes/sky.ts']]), { repository })).verdict.newGround).toBe(false)
  })

  test('attaches to a file that already brings in the like of its new one', async () => {
    const tools = ['brush', 'eraser', 'ruler']
    const repository = await owned(
      makeRepository({
        'src/toolbox.ts': tools.map((tool) => `import './tools/${tool}/tool'\n`).join(''),
        ...Object.fromEntries(tools.map((tool) => [`src/tools/${tool}/tool.ts`, 'export {}\n'])),
      }),
    )
    const adding = (path: string) =>
      run(
        unrelated([
          ['create', path],
          ['modify', 'src/toolbox.ts'],
        ]),
        { repository },
      )
    expect((await adding('src/tools/lens/tool.ts')).newGround.attachPoints).toEqual([
      { path: 'src/toolbox.ts', kind: 'registry' },
    ])
    expect((await adding('scripts/lens.ts')).newGround).toBeNull()
  })

  test('is new ground in a repository with no code', async () => {
    const repository = await owned(makeRepository({ 'README.md': '# Nothing yet\n' }))
    expect((await run(unrelated([['create', 'src/sky.ts']]), { repository })).verdict).toMatchObject({
      confidence: 'MEDIUM',
      newGround: true,
    })
  })

  test('is warned only of symbols that neither exist nor are declared new', async () => {
    const approach =
      'Call `retryFailedExport` and `sendReceiptMail`. Add `backOffDelay`. `JobStore` keeps them; `shopper.stock()` stays.'
    const { warnings, verdict } = await run(
      design(
        [
          unit(1, [
            ['create', 'src/job-store.ts'],
            ['modify', 'src/export/queue.ts'],
          ]),
        ],
        { approach },
      ),
    )
    expect(warnings).toMatchObject([{ kind: 'unknown-symbol', subject: 'sendReceiptMail' }])
    expect(verdict.confidence).toBe('HIGH')
  })

  test('cites each existing file that a unit modifies or deletes', async () => {
    const units = [
      unit(1, [
        ['modify', 'src/export/queue.ts'],
        ['create', 'src/new.ts'],
        ['test', 'src/export/queue.test.ts'],
      ]),
      unit(2, [
        ['modify', 'src/export/queue.ts:3'],
        ['delete', 'src/m*.ts'],
      ]),
    ]
    const { citations } = await run(design(units, { tier: 'standard' }))
    expect(citations.map(({ unitId, citation }) => `${unitId} ${citation.path}`)).toEqual([
      'u1 src/export/queue.ts',
      'u2 src/export/queue.ts',
      'u2 src/menu.ts',
    ])
    expect(citations[0].citation).toMatchObject({
      commit: await shop.head(),
      lines: expect.arrayContaining(['export function queueInvoiceExport(invoice) {']),
    })
  })

  test('is read against its baseline and the renames since', async () => {
    const repository = await owned(makeShop())
    const baselineCommit = await repository.head()
    await repository.commit({ 'src/jobs.ts': 'export {}\n' })
    await repository.rename('src/menu.ts', 'src/navigation.ts')
    const check = design([
      unit(1, [
        ['create', 'src/jobs.ts'],
        ['modify', 'src/menu.ts'],
      ]),
    ])
    const { claims } = await run({ ...check, baselineCommit }, { repository })
    expect(claims[0].status).toBe('fulfilled')
    expect(claims[1].fixes[0].to.path).toBe('src/navigation.ts')
    expect((await run({ ...check, baselineCommit: 'f'.repeat(40) }, { repository })).claims[0].status).toBe('refuted')
  })
})

describe('the web', () => {
  test('is skipped without a provider, and when nothing external is named', async () => {
    const web = vi.fn()
    expect((await run(design(QUEUE, { approach: 'Tell Stripe.' }))).sources[2]).toMatchObject({
      status: 'skipped',
      reason: 'No search provider is set.',
    })
    expect((await run(design(QUEUE), { web })).sources[2]).toMatchObject({
      status: 'skipped',
      reason: 'The design names nothing external.',
    })
    expect(web).not.toHaveBeenCalled()
  })

  test('hears only the names of outside things', async () => {
    const web = vi.fn(async () => [])
    const approach =
      'Call Stripe from `queueInvoiceExport` with password hunter2, the `p-retry` library, the `left-pad` library and the `export` package.'
    await run(design(QUEUE, { approach }), { web })
    expect(web.mock.calls).toEqual([['Stripe p-retry documentation']])
  })

  test('degrades the run when it fails, and says why', async () => {
    const web = () => Promise.reject(new Error('It could not be reached.'))
    const { sources, verdict } = await run(design(QUEUE, { approach: 'Tell Stripe.' }), { web })
    expect(sources[2]).toMatchObject({
      status: 'failed',
      reason: 'It could not be reached.',
      query: 'Stripe documentation',
    })
    expect(verdict).toMatchObject({ confidence: 'MEDIUM', degraded: true })
  })
})

test('the impact scan gives each file its reach, in the order of work', async () => {
  const units = [
    unit(
      1,
      [
        ['create', 'src/report.ts'],
        ['create', 'docs/report.md'],
      ],
      { dependsOn: ['u2'] },
    ),
    unit(2, [
      ['modify', 'src/export/retry.ts'],
      ['modify', 'src/export/queue.ts'],
    ]),
  ]
  const { impact } = await run(design(units))
  expect(impact.files).toMatchObject([
    {
      path: 'src/export/queue.ts',
      importers: { direct: 1, transitive: 3, nearest: ['src/export/retry.ts'] },
      tests: ['src/export/queue.test.ts'],
      missingCompanions: [{ path: 'config/limits.yml' }],
      owners: ['@shop/billing'],
      risk: { level: 'LOW' },
    },
    {
      path: 'src/export/retry.ts',
      imports: ['src/export/queue.ts'],
      risk: { level: 'MEDIUM', reasons: ['No test of its own'] },
    },
    { path: 'src/report.ts', exists: false, owners: ['@shop/everyone'], risk: { level: 'MEDIUM' } },
    { path: 'docs/report.md', risk: { level: 'LOW' } },
  ])
  expect(impact.total).toEqual({ planned: 4, importers: 1, dependents: 2, tests: 1, missingCompanions: 1, owners: 2 })
})

test('a test that is listed as a file to modify has no tests or companions of its own', async () => {
  const tests = (version) => ({ 'src/cors.test.ts': `// ${version}\n`, 'src/etag.test.ts': `// ${version}\n` })
  const repository = await owned(makeRepository(tests(0)))
  for (const version of [1, 2, 3, 4]) await repository.commit(tests(version), 'Tidy the tests')
  const { impact } = await run(design([unit(1, [['modify', 'src/etag.test.ts']])]), { repository })
  expect(impact.files).toMatchObject([{ tests: [], missingCompanions: [] }])
})

test('a fix whose fault matches nothing is not new ground, though it changes the routes', async () => {
  const fixing = (problem) => {
    const check = unrelated([['modify', 'src/routes.ts']])
    return run({ ...check, subject: { ...check.subject, problem } })
  }
  expect((await fixing('Calibrate the telescope’s gyroscope')).verdict.newGround).toBe(true)
  expect((await fixing('Fix the drift of the telescope’s gyroscope')).verdict).toMatchObject({
    confidence: 'LOW',
    newGround: false,
  })
})
