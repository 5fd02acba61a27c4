import { describe, expect, test } from 'vitest'
import type { GroundingTier } from '@/lib/engine/gates/gate'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { checkOfText } from './check'
import { design, owned, QUEUE, run, shop, openShop } from './testing/run'
import { EXPORT_PROBLEM, makeShop, UNRELATED_PROBLEM } from './testing/shop'

openShop()

describe('a check of a text', () => {
  test('finds the code and the commits that are like it, with highlighted lines', async () => {
    const { verdict, files, commits, claims } = await run(checkOfText(EXPORT_PROBLEM, 'mini'))
    expect(verdict).toMatchObject({ confidence: 'HIGH', commit: await shop.head() })
    const { excerpt, reasons } = files.find(({ path }) => path === 'src/export/retry.ts')
    const marked = excerpt.highlights.map(({ line, from, to }) =>
      excerpt.lines[line - excerpt.startLine].slice(from, to),
    )
    expect(marked).toContain('invoice')
    expect(reasons).not.toEqual([])
    expect(commits[0].subject).toContain('Retry a failed invoice export')
    expect(claims).toBeNull()
  })

  test('is LOW for another world, though the repository has a manifest, and says what would help', async () => {
    const { verdict, files, sharpen } = await run(checkOfText(UNRELATED_PROBLEM, 'mini'))
    expect(verdict).toMatchObject({ confidence: 'LOW', newGround: false })
    expect(files).toEqual([])
    expect(sharpen).not.toEqual([])
  })

  test('lists an earlier plan on the same thing, but does not count it', async () => {
    const earlierPlans = [
      { key: '2027-01-01-001', title: 'Calibrate the telescope', problem: 'The gyroscope drifts.' },
      { key: '2027-01-01-002', title: 'Sell a telescope in the shop', problem: 'Shoppers ask for one.' },
    ]
    const { plans, verdict } = await run({ ...checkOfText(UNRELATED_PROBLEM, 'mini'), earlierPlans })
    expect(plans.map(({ key }) => key)).toEqual(['2027-01-01-001'])
    expect(verdict.confidence).toBe('LOW')
  })

  test('never matches the plan’s own published files or commits', async () => {
    const repository = await owned(makeShop())
    for (const path of [
      'plans/2027-01-04-001-a.md',
      'plans/.scope/2027-01-04-001-scope.md',
      'tasks/2027-01-04-001/T01-a.md',
    ]) {
      await repository.commit({ [`docs/${path}`]: UNRELATED_PROBLEM }, UNRELATED_PROBLEM)
    }
    await repository.commit({ 'src/export/queue.ts': '' }, `2027-01-04-001-T01: ${EXPORT_PROBLEM}`)
    const own = (text: string) => run({ ...checkOfText(text, 'mini'), planKey: '2027-01-04-001' }, { repository })
    expect(await own(UNRELATED_PROBLEM)).toMatchObject({ files: [], commits: [], verdict: { confidence: 'LOW' } })
    const { commits } = await own(EXPORT_PROBLEM)
    expect(commits.map(({ subject }) => subject.slice(0, 5))).toEqual(['Retry', 'Retry', 'Retry'])
  })

  test('lists ten of over a hundred matches, with room for each group', async () => {
    const repository = await owned(makeShop())
    const filler = (count: number, file: (n: number) => string[]) =>
      Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)))
    await repository.commit({
      ...filler(110, (n) => [`docs/notes/${n}.md`, `${EXPORT_PROBLEM}, in retryFailedExport.\n`]),
      ...filler(400, (n) => [`src/view${n}.ts`, `export const shopperView${n} = 1\n`]),
    })
    const { files, sources } = await run(checkOfText(`${EXPORT_PROBLEM}, in retryFailedExport`, 'mini'), { repository })
    expect(files).toHaveLength(10)
    expect(files.map(({ group }) => group)).toEqual(expect.arrayContaining(['source', 'docs']))
    expect(sources[0].matches).toBeGreaterThanOrEqual(100)
  })

  test('skips a history of one commit', async () => {
    const repository = await owned(makeRepository({ 'a.ts': '' }))
    expect((await run(checkOfText(EXPORT_PROBLEM, 'mini'), { repository })).sources[1]).toMatchObject({
      status: 'skipped',
    })
  })
})

test.each<[GroundingTier, string[], boolean]>([
  ['light', ['used', 'skipped', 'skipped'], false],
  ['mini', ['used', 'used', 'skipped'], false],
  ['standard', ['used', 'skipped', 'used'], false],
  ['full', ['used', 'used', 'used'], true],
])('the %s tier has the sources %j', async (tier, statuses, hasImpact) => {
  const { sources, impact, claims } = await run(design(QUEUE, { tier, approach: 'Tell Stripe.' }), {
    web: async () => [],
  })
  expect(sources.map(({ status }) => status)).toEqual(statuses)
  expect(impact !== null).toBe(hasImpact)
  expect(claims).toHaveLength(1)
})

test('after Define, a pattern that is gone and a key term that is not in the code are warnings', async () => {
  const check = checkOfText(EXPORT_PROBLEM, 'mini')
  const subject = {
    ...check.subject,
    keyTerms: ['retryFailedExport', 'retryFaildExport', 'backoff'],
    patternPaths: ['src/gone.ts', 'src/routes.ts'],
  }
  expect((await run({ ...check, subject })).warnings).toMatchObject([
    { kind: 'missing-pattern', subject: 'src/gone.ts' },
    { kind: 'unknown-term', subject: 'retryFaildExport' },
  ])
})
