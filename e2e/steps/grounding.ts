import { expect, type Page } from '@playwright/test'
import { addFile, expectSaved, gate, unit } from './plans'

export const QUEUE = { name: 'Queue a failed invoice export again', path: 'src/export/queue.ts' }
export const RETRY = { name: 'Retry a failed invoice export', path: 'src/export/retry.ts' }

/** One part of the evidence that is on show, by its heading. */
export const evidence = (page: Page, name: string) => page.getByRole('region', { name, exact: true })

export const source = (page: Page, name: string) =>
  evidence(page, 'Sources')
    .getByRole('listitem')
    .filter({ has: page.getByText(name, { exact: true }) })

/** Opens the Evidence screen of the Scope, Research, Design or Final check. */
export async function openEvidence(page: Page, phase: string) {
  await gate(page, phase).click()
  await expect(gate(page, phase)).toHaveAttribute('aria-current', 'page')
}

export async function runAgain(page: Page) {
  await page.getByRole('button', { name: 'Run again' }).click()
}

/** On the Design, replaces all units with these, each modifying one file. Gives their labels. */
export async function writeUnits(page: Page, units: { name: string; path: string }[]) {
  const cards = page.getByRole('group', { name: /^Unit U\d+$/ })
  await expect(cards.first()).toBeVisible()
  for (let left = await cards.count(); left > 0; left--) {
    await cards
      .last()
      .getByRole('button', { name: /^Remove U\d+$/ })
      .click()
    await expect(cards).toHaveCount(left - 1)
  }

  const labels: string[] = []
  for (const { name, path } of units) {
    await page.getByRole('button', { name: 'Add unit' }).click()
    await expect(cards).toHaveCount(labels.length + 1)
    const label = (await cards.last().getAttribute('aria-label')).replace('Unit ', '')
    const card = unit(page, label)
    await card.getByRole('textbox', { name: 'Name', exact: true }).fill(name)
    await card.getByRole('textbox', { name: 'Goal' }).fill('No invoice export is lost.')
    await card.getByRole('button', { name: 'Add criterion' }).click()
    await card.getByRole('textbox', { name: /criterion 1/i }).fill(name)
    await card.getByRole('button', { name: 'Add scenario' }).click()
    await card.getByRole('textbox', { name: /scenario 1/i }).fill('Failure: one failed export -> sent again')
    await addFile(page, label, path)
    labels.push(label)
  }
  // The Scope's one success criterion lost its unit, which would cap the gate.
  await page.getByRole('button', { name: 'Choose where' }).click()
  await page.getByRole('menuitem').last().click()
  await expectSaved(page)
  return labels
}
