import { expect, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'

export const nextStep = (page: Page) => page.getByRole('region', { name: 'Next step' })
export const artifact = (page: Page, name: string) => page.getByRole('article', { name, exact: true })
export const unit = (page: Page, label: string) => page.getByRole('group', { name: `Unit ${label}`, exact: true })

/** The Scope, Research, Design or Final check. Its accessible name ends with its state. */
export const gate = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Steps' }).getByRole('link', { name: new RegExp(`^${name} check: `) })

export async function openPhase(page: Page, phase: string) {
  await page.getByRole('navigation', { name: 'Steps' }).getByRole('link', { name: phase, exact: true }).click()
}

export async function expectPhase(page: Page, phase: string) {
  await expect(page.locator('[aria-current=step]')).toContainText(phase)
}

export async function expectSaved(page: Page) {
  await expect(page.getByRole('status', { name: 'Saving' })).toHaveText('Saved')
}

/** Ends on the drafted Scope. Autopilot keeps checkpoints out of tests that are not about them. */
export async function startPlan(page: Page, workspace: string, request: string, mode = 'autopilot') {
  await page.goto(paths.newPlan(workspace))
  await page.getByLabel('What do you want to change?').fill(request)
  await page.getByText('Plan another way').click()
  await page.getByRole('radio', { name: 'Full' }).click()
  await page.getByLabel('Pausing').selectOption(mode)
  await page.getByRole('button', { name: 'Start the plan' }).click()
  await expect(page.getByRole('textbox', { name: 'Problem' })).toBeVisible({ timeout: 60_000 })
}

/** Moves on through each of these phases in turn. */
export async function continueTo(page: Page, ...phases: string[]) {
  for (const phase of phases) {
    await page.getByRole('button', { name: `Continue to ${phase}` }).click()
    await expectPhase(page, phase)
  }
}

export async function addFile(page: Page, label: string, path: string, intent = 'modify') {
  const card = unit(page, label)
  const unfold = card.getByRole('button', { name: `Unfold ${label}` })
  await expect(card).toBeVisible()
  if (await unfold.isVisible()) await unfold.click()
  await card.getByRole('button', { name: 'Add file' }).click()
  await card
    .getByLabel(/^Intent of file/)
    .last()
    .selectOption(intent)
  await card
    .getByLabel(/^Path of file/)
    .last()
    .fill(path)
  await page.keyboard.press('Tab')
  await expectSaved(page)
}
