import { expect, type Page } from '@playwright/test'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { startSearchServer, type SearchServer } from '@/lib/server/providers/testing/search-server'
import { shopTest } from './harness/shop-test'
import { expectAccessible } from './steps/accessibility'
import { makeOwner } from './steps/accounts'
import { evidence, openEvidence, QUEUE, RETRY, runAgain, source, writeUnits } from './steps/grounding'
import { continueTo, expectPhase, gate, nextStep, openPhase, startPlan } from './steps/plans'
import { connectFolder } from './steps/repositories'

const test = shopTest.extend<{ search: SearchServer; timeLimitFactor: number }>({
  // Generous, so that a busy machine degrades no result.
  timeLimitFactor: [10, { option: true }],
  search: async ({}, provide) => {
    const server = await startSearchServer()
    await provide(server)
    await server.stop()
  },
  productVariables: ({ search, timeLimitFactor }, provide) =>
    provide({ GROUNDPLAN_SEARXNG_URL: search.url, GROUNDPLAN_TIME_LIMIT_FACTOR: String(timeLimitFactor) }),
})

const WITH_STRIPE = { ...RETRY, name: 'Retry a failed invoice export to Stripe' }

async function reachDesign(page: Page, workspace: string, request = EXPORT_PROBLEM) {
  await startPlan(page, workspace, request)
  await continueTo(page, 'Research', 'Design')
}

test('each gate shows its evidence, a wrong path is fixed in a click, and a revisit resets', async ({
  page,
  product,
  shop,
  search,
}) => {
  const request = `${EXPORT_PROBLEM}, in retryFailedExport`
  const many = (count: number, file: (n: number) => string[]) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)))
  const commit = await shop.commit({
    ...many(110, (n) => [`docs/notes/${n}.md`, `${request}.\n`]),
    ...many(400, (n) => [`src/views/view${n}.ts`, `export const shopperView${n} = 1\n`]),
  })
  const workspace = await makeOwner(page, product.setupLink)
  await connectFolder(page, workspace, shop.dir)
  await reachDesign(page, workspace, request)

  await test.step('the first two gates list the best ten of 100+, with lines that open in the viewer', async () => {
    for (const phase of ['Research', 'Scope']) {
      await expect(gate(page, phase)).toHaveAccessibleName(/: High confidence$/)
      await openEvidence(page, phase)
      await expect(evidence(page, 'Confidence')).toContainText(commit.slice(0, 7))
      await expect(source(page, 'Repository')).toContainText('100+ matches')
      await expect(evidence(page, 'Past changes')).toContainText('Retry a failed invoice export 3 times')
    }
    const matches = evidence(page, 'Matching files')
    await expect(matches).toContainText('The best 10 of 100+')
    await expect(matches.getByRole('link')).toHaveCount(10)
    await expect(matches.locator('mark').filter({ hasText: 'invoice' }).first()).toBeVisible()
    await matches.getByRole('link', { name: RETRY.path }).click()
    await page.waitForURL(/\/file\?/)
    await expect(page.getByRole('main')).toContainText('export function retryFailedExport')
    await page.getByRole('button', { name: 'Back', exact: true }).click()
    await page.waitForURL(/\/plans\//)
  })

  await test.step('a misspelt path is LOW however much matches, and the web is skipped', async () => {
    await openPhase(page, 'Design')
    await writeUnits(page, [{ ...QUEUE, path: 'src/export/queeu.ts' }])
    await continueTo(page, 'Plan')
    await expect(gate(page, 'Design')).toHaveAccessibleName(/: Low confidence$/)
    await openEvidence(page, 'Design')
    await expect(evidence(page, 'Wrong paths')).toContainText('It does not exist.')
    await expect(source(page, 'Web')).toContainText(/The design names nothing external\.\s*Skipped/)
    expect(search.requests).toEqual([])
    await expectAccessible(page)
  })

  await test.step('one click corrects it, and the gate passes', async () => {
    await page.getByRole('button', { name: `Use ${QUEUE.path}` }).click()
    await expect(evidence(page, 'Wrong paths')).toContainText('Changed')
    await expect(gate(page, 'Design')).toHaveAccessibleName(/: Out of date \(was low\)$/)
    await runAgain(page)
    await expect(gate(page, 'Design')).toHaveAccessibleName(/: High confidence$/)
    await expect(evidence(page, 'Wrong paths')).toBeHidden()
  })

  await test.step('the last gate adds the impact scan', async () => {
    await continueTo(page, 'Tasks')
    await expect(gate(page, 'Final')).toHaveAccessibleName(/: High confidence$/)
    await openEvidence(page, 'Final')
    await expect(page.getByRole('figure', { name: 'Impact map' })).toContainText('limits.yml')
    await page.getByRole('button', { name: `Impact of ${QUEUE.path}` }).click()
    await expect(evidence(page, 'Impact').getByRole('link', { name: RETRY.path })).toBeVisible()
    await expect(evidence(page, 'Impact')).toContainText('@shop/billing')
    await expectAccessible(page)
  })

  await test.step('a revisit resets that gate and the later ones', async () => {
    await page.getByRole('button', { name: 'Plan actions' }).click()
    await page.getByRole('menuitem', { name: 'Go back to Design' }).click()
    await page.getByRole('button', { name: 'Go back', exact: true }).click()
    await expectPhase(page, 'Design')
    await expect(gate(page, 'Research')).toHaveAccessibleName(/: High confidence$/)
    await expect(gate(page, 'Design')).toHaveAccessibleName(/: Reset \(was high\)$/)
    await expect(gate(page, 'Final')).toHaveAccessibleName(/: Reset \(was high\)$/)
  })

  await test.step('a failed web search caps the result, and one that works is listed', async () => {
    await writeUnits(page, [WITH_STRIPE])
    search.instead = (response) => response.writeHead(503).end()
    await continueTo(page, 'Plan')
    await expect(gate(page, 'Design')).toHaveAccessibleName(/: Medium confidence$/)
    await openEvidence(page, 'Design')
    await expect(source(page, 'Web')).toContainText(/SearXNG answered with status 503.*Failed/)
    await expect(evidence(page, 'Confidence')).toContainText('Partial result')

    search.instead = null
    await runAgain(page)
    await expect(evidence(page, 'On the web').getByRole('link', { name: 'Accept a payment' })).toBeVisible()
    await expect(gate(page, 'Design')).toHaveAccessibleName(/: High confidence$/)
    expect(new Set(search.requests.map(({ url }) => url.searchParams.get('q')))).toEqual(
      new Set(['Stripe documentation']),
    )
  })
})

test.describe('with short time limits', () => {
  // The full tier's hard limit then comes just before a silent provider would count as failed.
  test.use({ timeLimitFactor: 0.12 })

  test('a time-out goes on with a partial result, but blocks at the last gate', async ({
    page,
    product,
    shop,
    search,
  }) => {
    const workspace = await makeOwner(page, product.setupLink)
    await connectFolder(page, workspace, shop.dir)
    await reachDesign(page, workspace)
    await writeUnits(page, [WITH_STRIPE])
    search.instead = () => undefined

    await continueTo(page, 'Plan')
    await expect(gate(page, 'Design')).toHaveAccessibleName(/: Medium confidence$/)
    await expect(page.getByText('gave only a partial result')).toBeVisible()
    await openEvidence(page, 'Design')
    await expect(evidence(page, 'Confidence')).toContainText(/Timed out.*stopped at its limit of 1\.8 s/)
    await expect(evidence(page, 'Matching files').getByRole('link', { name: RETRY.path })).toBeVisible()
    await expect(source(page, 'Web')).toContainText('had not finished')

    await page.getByRole('button', { name: 'Continue to Tasks' }).click()
    await expect(gate(page, 'Final')).toHaveAccessibleName(/: Blocked \(timed out\)$/, { timeout: 60_000 })
    await expect(nextStep(page)).toContainText('ran out of time')
    await expectPhase(page, 'Plan')

    search.instead = null
    await page.getByRole('button', { name: 'Check again' }).click()
    await expectPhase(page, 'Tasks')
  })
})
