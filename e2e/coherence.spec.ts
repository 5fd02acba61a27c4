import { expect, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import {
  addFile,
  artifact,
  continueTo,
  expectPhase,
  expectSaved,
  gate,
  openPhase,
  startPlan,
  unit,
} from './steps/plans'

const GHOST = 'src/nowhere/ghost.ts'
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true })
const notice = (page: Page, text: string) => page.getByRole('status').filter({ hasText: text })

async function planFile(page: Page, db, team) {
  const { id } = await db.plan.findFirstOrThrow({ where: { workspaceId: team.workspace.id } })
  return (await page.request.get(`/api/plans/${id}/files?file=plan`)).text()
}

test('the text, the tasks and the file of a plan follow its units and its Scope', async ({
  page,
  workspace,
  db,
  team,
  shop: _connected,
}) => {
  await startPlan(page, workspace, EXPORT_PROBLEM)
  await continueTo(page, 'Research', 'Design')
  await addFile(page, 'U1', GHOST)
  await page.getByRole('textbox', { name: 'Rollout notes' }).fill('Announce ghost.ts to the team.')
  await continueTo(page, 'Plan')

  await test.step('a one-click fix reaches the generated text, and flags what a person wrote', async () => {
    await expect(artifact(page, 'Plan')).toContainText('src/nowhere')
    await button(page, 'Remove from U1').first().click()
    await expect(artifact(page, 'Plan')).not.toContainText('src/nowhere')
    await expectSaved(page)
    expect(await planFile(page, db, team)).not.toContain('nowhere')
    await openPhase(page, 'Design')
    await expect(notice(page, 'This text names ghost.ts')).toBeVisible()
    await expectAccessible(page)
    await button(page, 'Replace it with text from the units').click()
    await expect(artifact(page, 'Design')).not.toContainText('ghost')
  })

  await test.step('a new success criterion is uncovered at once, and one click gives it a task', async () => {
    await openPhase(page, 'Scope')
    await artifact(page, 'Scope').getByRole('button', { name: 'Add criterion' }).click()
    await page.getByRole('textbox', { name: /criterion 2/i }).fill('A failed invoice export is retried three times')
    await expect(notice(page, 'No unit delivers this')).toContainText('retried three times')
    await button(page, /^Add it to U\d$/).click()
    await expect(notice(page, 'No unit delivers this')).toBeHidden()
    await expectSaved(page)
    await page.getByRole('button', { name: 'Check and continue to Tasks' }).first().click()
    await expectPhase(page, 'Tasks')
    await openPhase(page, 'Tasks')
    await button(page, 'Yes, create the tasks').click()
    await expect(page.getByRole('checkbox', { name: /retried three times/ })).toBeVisible()
    await page.getByRole('checkbox', { name: /^T01/ }).click()
    await expect(page.getByText(/^1 of \d ticked/)).toBeVisible()
  })

  await test.step('Draft again keeps the labels and the ticks', async () => {
    const ticked = await page.getByText(/^1 of \d ticked/).innerText()
    await openPhase(page, 'Design')
    await button(page, 'Draft again').click()
    await button(page, 'Use the new draft').click()
    await expectSaved(page)
    await expect(unit(page, 'U1')).toBeVisible()
    await openPhase(page, 'Tasks')
    await expect(page.getByText(ticked)).toBeVisible()
  })
})

test('a quick plan follows its Problem and its files into the tasks and the published design', async ({
  page,
  workspace,
  db,
  team,
  shop: _connected,
}) => {
  await page.goto(paths.newPlan(workspace))
  await page.getByLabel('What do you want to change?').fill(`${EXPORT_PROBLEM} with brotli`)
  await button(page, 'Start the plan').click()
  await expect(unit(page, 'U1')).toBeVisible()
  await page.getByRole('textbox', { name: 'Problem' }).fill(`${EXPORT_PROBLEM} with zstd`)
  await expect(page.getByRole('heading', { level: 1 })).not.toContainText('brotli')
  await expectSaved(page)
  await expect(gate(page, 'Scope')).toHaveAccessibleName(/Out of date/)

  const path = unit(page, 'U1').getByLabel('Path of file 1')
  const old = await path.inputValue()
  await path.fill('src/routes.ts')
  await page.keyboard.press('Tab')
  await expectSaved(page)
  await button(page, 'Check and continue').click()
  await button(page, 'Yes, create the tasks').click()
  await expect(page.getByRole('checkbox', { name: /^T01.*zstd/ })).toBeVisible()
  const file = await planFile(page, db, team)
  expect(file).toContain('src/routes.ts')
  expect(file).not.toContain('brotli')
  expect(file).not.toContain(old)
})
