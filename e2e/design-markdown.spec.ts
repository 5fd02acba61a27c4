import { expect, type Page } from '@playwright/test'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { button, criterion, paste, storedPlan, underWay } from './steps/design'
import { expectSaved, nextStep, unit } from './steps/plans'

test.use({ permissions: ['clipboard-read', 'clipboard-write'] })

const editor = (page: Page) => page.getByRole('textbox', { name: 'The Design as Markdown' })
const notes = (page: Page) => page.getByRole('list', { name: 'Findings by line' })

async function typeAfter(page: Page, line: string, text: string) {
  await editor(page).locator('.cm-line').filter({ hasText: line }).click()
  await page.keyboard.press('End')
  await page.keyboard.type(text)
}

test('the Markdown is edited in place, and loses nothing of one’s own or a teammate’s', async ({
  page,
  pageOf,
  db,
  team,
  addPlan,
}) => {
  const url = `${await addPlan(underWay())}/design`
  const faults: string[] = []
  page.on('console', (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()))
  page.on('pageerror', ({ message }) => faults.push(message))
  await page.setViewportSize({ width: 1280, height: 1400 })
  await page.goto(url)
  await expect(criterion(page, 'U1', 1)).toBeEditable()
  await page.getByRole('radio', { name: 'Markdown' }).click()

  await test.step('paths are completed and pasted, and findings stand at their lines', async () => {
    await typeAfter(page, 'Modify: `src/export/retry.ts`', '\nrout')
    await page.getByRole('option', { name: 'src/routes.ts' }).click()
    await page.keyboard.press('Enter')
    await paste(page, '?? src/export/mail.ts\r\n M src/stokc.ts')
    await button(notes(page), 'Yes, use it: src/stock.ts').click()
    await expect(notes(page)).toContainText('src/export/mail.ts will be saved as Create.')
    await expect(notes(page)).toContainText('Line 12config/limits.yml is probably missing')
    await expect(page.locator('.cm-lint-marker').first()).toBeVisible()
    await expectAccessible(page)
  })

  await test.step('a line that cannot be read is named, and the text outlasts a reload', async () => {
    await typeAfter(page, '**Goal:** None is lost.', ' Ever.\nOwner: Ada')
    await page.keyboard.press('ControlOrMeta+s')
    await expect(page.getByText(/not saved, and your text is kept\. Line 23:/)).toBeVisible()
    await page.reload()
    await button(notes(page), 'Line 23').click()
    await page.keyboard.press('ControlOrMeta+Shift+k')
    await expect(editor(page)).not.toContainText('Ada')
  })

  await test.step('a teammate’s edits are merged, and one of the same words is asked about', async () => {
    const other = await pageOf(team.member)
    await other.goto(url)
    await unit(other, 'U1').getByRole('textbox', { name: 'Name', exact: true }).fill('Keep the queue')
    await unit(other, 'U2').getByRole('textbox', { name: 'Goal' }).fill('None is lost. Mostly.')
    await expect(page.getByText('Someone else changed the goal of U2 while you were typing.')).toBeVisible()
    await button(page, 'Take theirs').click()
    await expect(editor(page)).toContainText('Create: `src/export/mail.ts`')
    await expect(unit(other, 'U2').getByLabel(/^Path of/)).toHaveCount(4)
  })

  await test.step('leaving the editor saves a new unit', async () => {
    await typeAfter(page, 'Step 2 of an export', '\nU')
    await page.getByRole('option', { name: 'A new unit' }).click()
    for (const field of ['Tell the shopper', 'A mail is sent.', 'U2', '']) {
      await page.keyboard.type(field)
      await page.keyboard.press('Tab')
    }
    await page.keyboard.type('A final failure sends one mail')
    await page.getByRole('radio', { name: 'Form' }).click()
    await expect(criterion(page, 'U3', 1)).toHaveValue('A final failure sends one mail')
    await expectSaved(page)
  })

  const { design, tasks } = await storedPlan(db, team)
  expect(design.units).toMatchObject([
    { id: 'u1', name: 'Keep the queue' },
    { id: 'u2', goal: 'None is lost. Mostly.' },
    { number: 3, name: 'Tell the shopper', dependsOn: ['u2'] },
  ])
  expect(tasks.map(({ status, retired }) => [status, retired])).toEqual(
    underWay().tasks.map(({ status }) => [status, false]),
  )
  expect(faults).toEqual([])
})

test('the Markdown warns of work that it drops, and the plan does not move on without it', async ({
  page,
  addPlan,
}) => {
  await page.setViewportSize({ width: 1280, height: 1400 })
  await page.goto(`${await addPlan(underWay())}/design?as=markdown`)
  await typeAfter(page, 'A queued export is on disk', '')
  await page.keyboard.press('ControlOrMeta+Shift+k')
  await expect(notes(page)).toContainText('Saving retires T01 (Done), because its criterion is gone')
  await page.keyboard.press('ControlOrMeta+s')
  await expect(page.getByText('No unsaved changes')).toBeVisible()

  const runChecks = button(nextStep(page), 'Run the checks')
  await typeAfter(page, '**Goal:** None is lost.', '\nOwner: Ada')
  await runChecks.click()
  await expect(page.getByText('Save or discard your changes to the Design’s Markdown')).toBeVisible()

  // The click that leaves the editor saves a text that can be read, and goes on.
  await typeAfter(page, 'Owner: Ada', '')
  await page.keyboard.press('ControlOrMeta+Shift+k')
  await typeAfter(page, '**Goal:** None is lost.', ' Ever.')
  await runChecks.click()
  await expect(runChecks).toBeHidden()
})
