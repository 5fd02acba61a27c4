import { expect, type Locator, type Page } from '@playwright/test'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { files } from '@/lib/engine/tasks/testing/arbitrary-units'
import { makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { button, criterion, paste, storedPlan, underWay } from './steps/design'
import { expectSaved, unit } from './steps/plans'

test.use({ permissions: ['clipboard-read', 'clipboard-write'] })

const labels = (page: Page) =>
  page.getByRole('group', { name: /^Unit U/ }).evaluateAll((cards) => cards.map((card) => card.ariaLabel.slice(5)))

async function drag(page: Page, handle: Locator, target: Locator) {
  await handle.hover()
  await page.mouse.down()
  const { x, y, width, height } = await target.boundingBox()
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 8 })
  await expect(page.locator('.after\\:bg-accent')).toBeVisible()
  await page.mouse.up()
}

test('a mend of three units, twelve paths and five criteria takes at most ten clicks, and no path is typed in full', async ({
  page,
  db,
  team,
  addPlan,
}, testInfo) => {
  const drafted = ['basket', 'avatar', 'colour'].map((part, at) => makeUnit(at + 1, { files: files(`src/${part}.ts`) }))
  await page.goto(await addPlan(makePlan('develop', { design: makeDesign(drafted) })))
  await expect(criterion(page, 'U1', 1)).toBeEditable()
  await page.evaluate(() => {
    const done = Object.assign(window, { clicks: 0, typed: '' })
    addEventListener('pointerdown', () => done.clicks++, true)
    addEventListener('keydown', ({ key }) => (done.typed += key.length === 1 ? key : '\n'), true)
  })
  const { keyboard } = page
  const path = (label: string, place: number) => unit(page, label).getByLabel(`Path of file ${place}`)
  async function over(field: Locator) {
    await field.click()
    await keyboard.press('ControlOrMeta+a')
  }
  async function complete(typed: string, wanted: string) {
    await keyboard.type(typed)
    await expect(page.getByRole('listbox').getByRole('option').first()).toHaveText(wanted)
    await keyboard.press('ArrowDown')
    await keyboard.press('Enter')
  }
  async function rename(label: string, name: string) {
    await over(unit(page, label).getByRole('textbox', { name: 'Name', exact: true }))
    await keyboard.type(name)
  }

  await rename('U1', 'Keep the queue on disk')
  await over(path('U1', 1))
  await complete('queue.ts', 'src/export/queue.ts')
  await keyboard.press('Enter')
  await complete('limi', 'config/limits.yml')
  await keyboard.press('Enter')
  await complete('expo', 'src/export/')
  await keyboard.type('store.ts\n')
  await complete('queue.te', 'src/export/queue.test.ts')
  await over(criterion(page, 'U1', 1))
  await keyboard.type('A queued export is on disk\nA full disk is reported')

  await rename('U2', 'Retry what failed')
  await over(path('U2', 1))
  await paste(page, ' M src/export/retry.ts\n M src/export/worker.ts\n D src/coupon.ts\n?? src/export/retry.test.ts\n')
  await expect(path('U2', 4)).toBeVisible()
  await over(criterion(page, 'U2', 1))
  await paste(page, '- [ ] A failed export is tried again\r\n- [ ] The third failure is final\r\n')

  await rename('U3', 'Show the exports')
  await over(path('U3', 1))
  await paste(page, '- `src/routes.ts`, `src/menu.ts`\r\n- docs/Export guide.md\r\n- package.json (a script)')
  await expect(path('U3', 4)).toBeVisible()
  await over(criterion(page, 'U3', 1))
  await keyboard.type('The menu lists the exports')
  await keyboard.press('Tab')
  await expectSaved(page)

  const { units } = (await storedPlan(db, team)).design
  expect(units.map((each) => [each.name, each.files.map((file) => `${file.intent} ${file.path}`)])).toEqual([
    [
      'Keep the queue on disk',
      [
        'modify src/export/queue.ts',
        'modify config/limits.yml',
        'create src/export/store.ts',
        'test src/export/queue.test.ts',
      ],
    ],
    [
      'Retry what failed',
      [
        'modify src/export/retry.ts',
        'modify src/export/worker.ts',
        'delete src/coupon.ts',
        'test src/export/retry.test.ts',
      ],
    ],
    [
      'Show the exports',
      ['modify src/routes.ts', 'modify src/menu.ts', 'create docs/Export guide.md', 'modify package.json'],
    ],
  ])
  expect(units.flatMap(criteriaOf).map(({ text }) => text)).toEqual([
    'A queued export is on disk',
    'A full disk is reported',
    'A failed export is tried again',
    'The third failure is final',
    'The menu lists the exports',
  ])
  const { clicks, typed } = await page.evaluate(() => ({ clicks: window.clicks, typed: window.typed }))
  testInfo.annotations.push({ type: 'clicks', description: String(clicks) })
  expect(clicks).toBeLessThanOrEqual(10)
  expect(units.flatMap((each) => each.files).filter((file) => typed.includes(file.path))).toEqual([])
})

test('units and rows are moved, split and merged, and undo spares a teammate’s work', async ({
  page,
  pageOf,
  db,
  team,
  addPlan,
}) => {
  const url = `${await addPlan(underWay())}/design`
  await page.setViewportSize({ width: 1280, height: 1400 })
  await page.goto(url)
  const doneTask = async () => (await storedPlan(db, team)).tasks.find(({ status }) => status === 'completed')

  await test.step('a criterion goes to another unit by keys, with its task, and back by undo', async () => {
    await expect(criterion(page, 'U1', 1)).toBeEditable()
    await criterion(page, 'U1', 1).click()
    for (const key of ['Home', 'ArrowRight', 'Alt+ArrowDown', 'Alt+ArrowDown']) await page.keyboard.press(key)
    await expect(criterion(page, 'U2', 1)).toBeFocused()
    await expect(criterion(page, 'U2', 1)).toHaveJSProperty('selectionStart', 1)
    await expect.poll(doneTask).toMatchObject({ label: 'T01', unitId: 'u2', retired: false })
    const other = await pageOf(team.member)
    await other.goto(url)
    await criterion(other, 'U2', 1).fill('A queued export is on disk at once')
    await expect(criterion(page, 'U2', 1)).toHaveValue(/at once/)
    await page.keyboard.press('ControlOrMeta+z')
    await expect(criterion(other, 'U1', 2)).toHaveValue('A queued export is on disk at once')
    await other.close()
  })

  await test.step('a file and a unit are dragged', async () => {
    await drag(
      page,
      unit(page, 'U1').locator('[data-drag-handle=files]').last(),
      unit(page, 'U2').getByLabel('Path of file 1'),
    )
    await expect(unit(page, 'U2').getByLabel('Path of file 1')).toHaveValue('src/menu.ts')
    await drag(page, unit(page, 'U2').locator('[data-drag-handle=unit]'), unit(page, 'U1'))
    await expect.poll(() => labels(page)).toEqual(['U2', 'U1'])
  })

  await test.step('a slip is offered its real path', async () => {
    await button(unit(page, 'U1'), 'Add file').click()
    await page.keyboard.type('src/export/wroker.ts')
    await page.keyboard.press('Tab')
    await expect(unit(page, 'U1')).toContainText('Did you mean src/export/worker.ts?')
    await expectAccessible(page)
    await button(page, 'Yes, use src/export/worker.ts').click()
    await expect(unit(page, 'U1').getByLabel('Path of file 2')).toHaveValue('src/export/worker.ts')
  })

  await test.step('a split, a merge and a removal are undone and redone', async () => {
    await button(page, 'Move, split or merge U1').click()
    await page.getByRole('menuitem', { name: 'Split in two' }).click()
    await page.getByLabel('Name of the new unit').fill('Write to disk')
    await page.getByRole('checkbox', { name: /at once/ }).check()
    await button(page, 'Split the unit').click()
    await button(page, 'Move, split or merge U3').click()
    await page.getByRole('menuitem', { name: 'U2 Retry' }).click()
    await button(page, 'Remove U2').click()
    await expect.poll(() => labels(page)).toEqual(['U1'])
    await button(page, 'Undo the removal of U2').click()
    for (const keys of ['z', 'z', 'Shift+z']) await page.keyboard.press(`ControlOrMeta+${keys}`)
    await expectSaved(page)
    await page.reload()
    await expect.poll(() => labels(page)).toEqual(['U2', 'U1', 'U3'])
    expect(await doneTask()).toMatchObject({ label: 'T01', unitLabel: 'U3', retired: false })
  })
})
