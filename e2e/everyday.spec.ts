import { expect, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { continueTo, expectSaved, gate, startPlan, unit } from './steps/plans'

async function skip(page: Page, check: string) {
  await page.getByRole('button', { name: 'Plan actions' }).click()
  await page.getByRole('menuitem', { name: `Skip the ${check} check` }).click()
}

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const problem = (page: Page) => page.getByRole('textbox', { name: 'Problem' })

async function typeCommand(page: Page, text: string) {
  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('dialog').getByRole('combobox').fill(text)
  await page.keyboard.press('Enter')
}

test('nothing typed is lost, and skips are on the record', async ({
  page: owner,
  pageOf,
  team,
  workspace,
  shop: _connected,
}) => {
  const [teammate, viewer] = [await pageOf(team.member), await pageOf(team.viewer)]

  await test.step('a request past the limit is refused by name, and outlives a reload', async () => {
    await owner.goto(paths.newPlan(workspace))
    const request = owner.getByLabel('What do you want to change?')
    await request.fill('x'.repeat(50_001))
    await button(owner, 'Start the plan').click()
    await expect(owner.getByText('A request can be at most 50,000 characters')).toBeVisible()
    await owner.reload()
    await expect(request).toHaveValue(/^x{50001}$/)
  })

  await startPlan(owner, workspace, EXPORT_PROBLEM)
  await Promise.all([teammate.goto(owner.url()), viewer.goto(owner.url())])

  await test.step('an edit made without a connection waits, and a clash shows both texts', async () => {
    await expect(problem(teammate)).toBeEditable()
    await teammate.context().setOffline(true)
    await problem(teammate).fill('A failed invoice export is never retried.')
    await expect(teammate.getByText('your changes are kept')).toBeVisible()
    await problem(owner).fill('Invoice exports get lost.')
    await expect(problem(viewer)).toHaveValue('Invoice exports get lost.')
    await teammate.context().setOffline(false)
    await expect(teammate.getByRole('figure', { name: 'The difference' })).toContainText(/get lost.*never retried/)
    await button(teammate, 'Keep mine').click()
    await expect(problem(owner)).toHaveValue('A failed invoice export is never retried.')
  })

  await test.step('a viewer can read, and is offered nothing else', async () => {
    await expect(problem(viewer)).not.toBeEditable()
    await expect(viewer.getByRole('button', { name: /Continue|Skip|Run|Draft again/ })).toHaveCount(0)
  })

  await test.step('drafting again shows the difference before it replaces an edit', async () => {
    await button(owner, 'Draft again').click()
    await expect(owner.getByRole('status').filter({ hasText: 'A new draft would change' })).toContainText(
      'never retried',
    )
    await button(owner, 'Keep what we have').click()
    await expectSaved(owner)
    await expect(problem(owner)).toHaveValue('A failed invoice export is never retried.')
  })

  await test.step('a skipped gatekeeper leaves a lasting warning', async () => {
    await skip(owner, 'Scope')
    await expect(gate(owner, 'Scope')).toHaveAccessibleName(/: Skipped$/)
    await continueTo(owner, 'Design')
    await skip(owner, 'Design')
    await expect(viewer.getByText('The design may conflict with the code')).toBeVisible()
  })

  await test.step('a justification typed in the palette is rejected with a comment; revisit resets', async () => {
    await expect(button(owner, 'Continue to Tasks')).toBeVisible()
    await expect(button(owner, 'Ask to override this check')).toBeHidden()
    await typeCommand(owner, 'SKIP_GROUNDING: We are in a hurry')
    await teammate.getByLabel('Comment', { exact: true }).fill('It takes a second. Run it.')
    await button(teammate, 'Reject').click()
    await expect(owner.getByText('Member: It takes a second. Run it.')).toBeVisible()
    await typeCommand(owner, 'revisit develop')
    await button(owner, 'Go back').click()
    await expect(gate(viewer, 'Design')).toHaveAccessibleName(/: Reset \(was skipped\)$/)
  })
})

test('a small change gets from one sentence to a checklist in three clicks, and any text can be checked', async ({
  page,
  workspace,
  shop: _connected,
}) => {
  await page.goto(paths.newPlan(workspace))
  await page.getByLabel('What do you want to change?').fill(EXPORT_PROBLEM)
  await button(page, 'Start the plan').click()
  await expect(unit(page, 'U1')).toBeVisible()
  await button(page, 'Check and continue').click()
  await button(page, 'Yes, create the tasks').click()
  await expect(page.getByRole('checkbox', { name: /^T01/ })).toBeVisible()
  await expect(gate(page, 'Final')).toHaveAccessibleName(/: (High|Medium) confidence$/)

  await page.getByRole('link', { name: 'Find code', exact: true }).click()
  await page.getByLabel('What are you looking for?').fill(EXPORT_PROBLEM)
  await button(page, 'Find the code').click()
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('retry.ts')
  await expectAccessible(page)
})
