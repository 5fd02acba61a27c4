import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { FIXTURES } from '@/lib/formats/import/testing/fixtures'
import { makeShop } from '@/lib/grounding/testing/shop'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { signOut } from './steps/accounts'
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
    await button('Check the plan').click()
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
    await page
      .getByRole('region', { name: 'Next step' })
      .getByRole('button', { name: 'Check and continue to Tasks' })
      .click()
    await expectPhase(page, 'Tasks')
    await expect(page.getByRole('checkbox', { name: /^T001/ })).toBeChecked()
    await expect(page.getByRole('checkbox', { name: /^T002/ })).not.toBeChecked()
  })

  await page.goto(paths.import(workspace))
  await expect(page.getByRole('link', { name: 'On the board' })).toBeVisible()
  await origin.dispose()
})

test('a tag is chosen, a summary keeps its table, and a file that is imported again updates its plan', async ({
  page,
  workspace,
  connect,
}, testInfo) => {
  test.slow()
  const origin = await makeShop()
  await connect(origin.dir)
  const button = (name) => page.getByRole('button', { name, exact: true })
  const tasks = page.getByRole('region', { name: 'Tasks' })
  const shot = (name) => page.screenshot({ path: testInfo.outputPath(`${name}.png`) })
  async function audit(text) {
    await page.goto(paths.import(workspace))
    await page.getByLabel('Paste a plan').fill(text)
    await button('Check the plan').click()
    await expect(tasks).toBeVisible({ timeout: 30_000 })
  }

  await test.step('Task Master’s tags are read one at a time', async () => {
    const tag = (title) => ({ tasks: [{ id: 1, title }] })
    await audit(JSON.stringify({ master: tag('Count attempts'), refunds: tag('Refund an order') }))
    await expect(tasks).toContainText('Count attempts')
    await page.getByLabel('Tag', { exact: true }).selectOption('refunds')
    await expect(tasks).toContainText('Refund an order', { timeout: 30_000 })
    await expect(tasks).not.toContainText('Count attempts')
    await expectAccessible(page)
    await shot('tag')
  })

  const table = '| Attempts | Wait |\n| --- | --- |\n| 3 | one minute |'
  const plan = (...steps) =>
    [
      `# Retry failed exports\n\n## Summary\n\n${table}\n\n## Changes`,
      ...steps.map((step, at) => `### ${at + 1}. ${step}`),
    ].join('\n\n')
  const retry = `Raise the retry limit\n\nUpdate \`src/export/retry.ts\` to try again.\n\n${table}`

  await test.step('its tables are tables', async () => {
    await audit(plan(retry))
    await expect(page.getByRole('cell', { name: 'one minute' })).toBeVisible()
    await tasks.getByRole('listitem').getByRole('button').click()
    await expect(page.getByRole('dialog').getByRole('cell', { name: 'one minute' })).toBeVisible()
    await shot('task')
    await page.keyboard.press('Escape')
    await button('Add to the board').click()
    await expectPhase(page, 'Tasks')
    await page.getByRole('checkbox', { name: /Raise the retry limit/ }).click()
    await expect(page.getByRole('checkbox', { name: /Raise the retry limit/ })).toBeChecked()
    await expect(page.getByText('| Attempts')).toHaveCount(0)
    await shot('board')
  })

  await test.step('a later version keeps the plan and its progress', async () => {
    const address = new URL(page.url()).pathname
    await audit(plan('Wait between attempts\n\nCreate `src/export/wait.ts`.', retry))
    await expect(button('Add as a new plan')).toBeVisible()
    await expectAccessible(page)
    await shot('offer')
    await page.getByRole('button', { name: /^Update \d/ }).click()
    await expect(page).toHaveURL((url) => url.pathname === address)
    await expect(page.getByRole('checkbox', { name: /Wait between attempts/ })).not.toBeChecked({ timeout: 60_000 })
    await expect(page.getByRole('checkbox', { name: /Raise the retry limit/ })).toBeChecked()
    await shot('updated')
  })

  await test.step('what was pasted stays in its form, and is no unsent text to warn of', async () => {
    await page.goto(paths.import(workspace))
    await expect(page.getByLabel('Paste a plan')).toHaveValue(/Wait between attempts/)
    await signOut(page)
  })
  await origin.dispose()
})
