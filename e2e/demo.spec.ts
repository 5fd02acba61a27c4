import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect } from '@playwright/test'
import { launcherTest as test } from './harness/test'
import { expectPhase, nextStep } from './steps/plans'

test('the demo signs in by its link, has a plan in every state, and leaves nothing behind', async ({
  page,
  createProduct,
}) => {
  test.setTimeout(600_000)
  const temporary = mkdtempSync(path.join(os.tmpdir(), 'groundplan-e2e-'))
  // No start could use this database or this secret, so it shows that the demo reads neither.
  const own = { DATABASE_URL: 'not a database', GROUNDPLAN_SECRET: 'short' }
  const demo = await createProduct({ ...own, TMPDIR: temporary })
  demo.subcommand = 'demo'
  await demo.start()
  const link = /\n {2}(http\S+)/.exec(demo.output)![1]
  expect((await page.request.get(link.slice(0, -1))).status()).toBe(404)
  await page.goto(link)
  const board = page.url()
  const card = (column: string, title: string) =>
    page.getByRole('region', { name: new RegExp(`^${column}`) }).getByRole('link', { name: title })
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })

  for (const [column, title, state] of [
    ['Planning', 'three hours', 'Overlaps'],
    ['Planning', 'monthly passes', 'interview'],
    ['Planning', 'two reservations', 'Blocked'],
    ['In review', 'Lock the dock', 'Override'],
    ['In review', 'Cap the price', 'sign-off'],
    ['Ready', 'Ignore the case', 'release/1.0'],
    ['Ready', 'return reminder', 'Code changed'],
    ['Building', 'needs repair', '1 of 2'],
    ['Done', 'broken docks', '1 of 1'],
  ])
    await expect(card(column, title)).toContainText(state)

  await test.step('the printed tour goes through', async () => {
    await card('Planning', 'two reservations').click()
    await page.getByRole('button', { name: /^Use/ }).first().click()
    await nextStep(page)
      .getByRole('button', { name: /continue/i })
      .click()
    await expect(page.getByRole('link', { name: /^Final check: (High|Medium)/ })).toBeVisible()

    await page.getByRole('link', { name: /^Inbox/ }).click()
    await button('Approve').click()
    await button('Sign off').click()
    await page.goto(board)
    await card('Building', 'needs repair').click()
    await expectPhase(page, 'Tasks')
    await page.getByText('The commits may have left out 1 file').click()
    await button('Not needed: locales/fr.yml').click()
    await expect(page.getByText('may have left out')).toHaveCount(0)

    await page.getByRole('link', { name: 'New plan' }).click()
    await page.getByLabel('What do you want to change?').fill(/and type: (.*)\./.exec(demo.output)![1])
    await button('Start the plan').click()
    await expect(page.getByLabel(/^Path of file/).first()).toHaveValue('src/bikes/search.js')
  })

  expect(await demo.stop('SIGINT')).toBe(0)
  expect([existsSync(demo.dataDir), readdirSync(temporary).filter((name) => name.includes('demo'))]).toEqual([
    false,
    [],
  ])
  rmSync(temporary, { recursive: true })
})
