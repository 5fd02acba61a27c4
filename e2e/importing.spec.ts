import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { FIXTURES } from '@/lib/formats/import/testing/fixtures'
import { makeShop } from '@/lib/grounding/testing/shop'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { expectPhase } from './steps/plans'

const PLAN_PATH = 'specs/004-retry/tasks.md'

test('a plan is pasted, uploaded or found, shows what is wrong with it, and joins the board through the last gate', async ({
  page,
  workspace,
  connect,
}) => {
  test.slow()
  const origin = await makeShop()
  await origin.commit({ [PLAN_PATH]: FIXTURES.speckit.replace('retry.ts', 'rerty.ts') })
  await connect(origin.dir)
  const button = (name) => page.getByRole('button', { name, exact: true })
  const tasks = page.getByRole('region', { name: 'Tasks' })
  const pasted = page.getByLabel('Paste a plan')
  await page.goto(paths.import(workspace))

  await test.step('text with no task is refused, and kept', async () => {
    await expect(page.getByRole('button', { name: PLAN_PATH })).toBeVisible()
    await expectAccessible(page)
    await pasted.fill('Nothing to do.')
    await button('Audit the plan').click()
    await expect(page.getByText('No task was found.')).toBeVisible({ timeout: 30_000 })
    await button('Choose another').click()
    await expect(pasted).toHaveValue('Nothing to do.')
  })

  await test.step('a UTF-16 file shows its tasks, and their commands as text', async () => {
    const buffer = Buffer.from(`\uFEFF${FIXTURES.gsd}`, 'utf16le')
    await page.locator('input[type=file]').setInputFiles({ name: '03-02-PLAN.md', mimeType: 'text/markdown', buffer })
    await tasks.getByRole('listitem').getByRole('button', { name: 'Update the retry loop' }).click()
    await expect(page.getByRole('dialog')).toContainText('Verify: make check')
    await page.keyboard.press('Escape')
    await button('Choose another').click()
  })

  await test.step('the plan in the repository shows its graph and its wrong path', async () => {
    await page.getByRole('button', { name: PLAN_PATH }).click()
    await expect(page.getByRole('region', { name: 'Findings' })).toContainText('Did you mean src/export/retry.ts?')
    await expect(page.getByRole('figure', { name: 'Dependency graph' })).toContainText('T004')
    await expectAccessible(page)
  })

  await test.step('the last gate holds it until the path is corrected', async () => {
    await button('Add to the board').click()
    await expect(page.getByText(`Imported from ${PLAN_PATH}`)).toBeVisible({ timeout: 30_000 })
    await page.getByRole('button', { name: 'Use src/export/retry.ts' }).first().click({ timeout: 60_000 })
    await page.getByRole('region', { name: 'Next step' }).getByRole('button', { name: 'Run the check' }).click()
    await expectPhase(page, 'Complete')
    await expect(page.getByRole('checkbox', { name: /^T001/ })).toBeChecked()
    await expect(page.getByRole('checkbox', { name: /^T002/ })).not.toBeChecked()
  })

  await page.goto(paths.import(workspace))
  await expect(page.getByRole('link', { name: 'On the board' })).toBeVisible()
  await origin.dispose()
})
