import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { makeDesign, makePlan } from '@/lib/engine/testing/make-plan'
import { unit } from '@/lib/grounding/testing/shop'
import { MODEL, MODEL_KEY, startModelServer } from '@/lib/server/llm/testing/model-server'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'

const QUEUE = 'src/export/queue.ts'
const DESIGN = {
  approach: 'Keep each queued export in a table.',
  citations: [{ path: QUEUE, startLine: 3, endLine: 3, quote: 'queueInvoiceExport' }],
  units: [{ label: 'N1', name: 'Resume at start', files: [{ path: 'src/export/workr.ts', intent: 'modify' }] }],
}

test('an admin sets a provider, sees what is sent, and accepts a design one suggestion at a time', async ({
  page,
  pageOf,
  team,
  workspace,
  addPlan,
}) => {
  const server = await startModelServer('anthropic')
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const drawer = page.getByRole('dialog')
  const url = await addPlan(makePlan('develop', { design: makeDesign([unit(1, [['modify', QUEUE]])]) }))
  const teammate = await pageOf(team.member)
  const ask = teammate.getByRole('button', { name: 'Ask the model' })
  const providersRead = teammate.waitForResponse(/read\/providers/)
  await teammate.goto(url)
  await providersRead
  await expect(ask).toBeHidden()

  await test.step('the provider is set and tested, and its button appears', async () => {
    await page.goto(paths.settings(workspace, 'providers'))
    await button('Set a provider').click()
    await drawer.getByLabel('Address').fill(server.address)
    await drawer.getByLabel('Model', { exact: true }).fill(MODEL)
    await drawer.getByLabel('Key').fill(MODEL_KEY)
    await button('Save').click()
    server.replies.push({ says: { ok: true } })
    await button('Test').click()
    await expect(page.getByText('The model answered the test.')).toBeVisible()
    await expectAccessible(page)
    await expect(ask).toBeVisible()
  })

  await test.step('what is shown is sent, and a 429 leaves the draft standing', async () => {
    await page.goto(url)
    await button('Ask the model').click()
    await button('Show what would be sent').click()
    await expect(drawer).toContainText(server.address)
    const shown = await drawer.locator('pre').allTextContents()
    await expectAccessible(page)
    server.replies.push(429, { says: DESIGN })
    await button('Send').click()
    await expect(drawer).toContainText('Groundplan’s own draft stands')
    expect(server.received.slice(1).map(({ texts }) => texts)).toEqual([shown])
    await button('Send again').click()
  })

  await test.step('each suggestion is checked, and one that a teammate has overtaken says so', async () => {
    const approach = drawer.getByRole('article', { name: 'Approach' })
    const added = drawer.getByRole('article', { name: 'New unit: Resume at start' })
    await expect(approach).toContainText('The quote is there.')
    await expect(added).toContainText('The nearest is src/export/worker.ts')
    const field = teammate.getByRole('textbox', { name: 'Approach' })
    await teammate.getByRole('button', { name: 'Edit approach' }).click()
    await field.fill('Write them to a file.')
    await field.blur()
    await expect(approach).toContainText('Out of date')
    await expectAccessible(page)
    await added.getByRole('button', { name: 'Dismiss' }).click()
    await approach.getByRole('button', { name: 'Accept' }).click()
    await expect(field).toHaveValue(DESIGN.approach)
    await page.reload()
    await expect(drawer).toContainText('2 of 2 decided')
    await page.goto(paths.audit(workspace))
    await expect(page.getByText(`as the model ${MODEL} proposed`)).toBeVisible()
  })
  server.stop()
})
