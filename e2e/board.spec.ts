import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { after, afterEdit, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { blockedPlan } from '@/lib/server/inbox/testing/arrange-team'
import { PHONE, teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'

const numbered = (plan, number: number, title: string, more = {}) => ({
  ...plan,
  id: crypto.randomUUID(),
  key: `2027-01-04-${String(number).padStart(3, '0')}`,
  title,
  ...more,
})
const column = (page, name: string) => page.getByRole('region', { name, exact: true })
const cards = (page) => page.getByRole('main').getByRole('listitem')

test('a team finds its plans by filter and by search, at a desk and on a phone', async ({
  page,
  pageOf,
  team,
  workspace,
  addPlan,
  connect,
  shop,
}) => {
  const billing = await connect(shop.dir, 'billing')
  const units = Array.from({ length: 9 }, (_, index) => makeUnit(index + 1))
  units[8].files = [{ path: 'src/ledger/roundingRules.ts', intent: 'create' }]
  const designed = makePlan('develop', { design: makeDesign(units) })
  const design = await addPlan(numbered(designed, 1, 'Total invoices in cents'), billing)
  await addPlan(numbered(blockedPlan(), 2, 'Retry failed refunds', { people: [team.member] }))
  await addPlan(numbered(after(makePlan(), { type: 'createTasks' }), 3, 'Keep exports across a restart'))
  const translated = afterEdit(makePlan('discover'), 'scope.problem', '客户无法导出发票。')
  await addPlan(numbered(translated, 4, 'Invoices for Shanghai', { status: 'archived' }))
  for (let number = 5; number <= 30; number++) await addPlan(numbered(makePlan('discover'), number, `Idea ${number}`))

  await test.step('cards say where each plan stands, and a column gives more on demand', async () => {
    await page.goto(paths.board(workspace))
    await expect(column(page, 'Ready').getByRole('progressbar', { name: 'Tasks done' })).toBeVisible()
    await page.getByRole('radio', { name: 'By step' }).click()
    await expect(column(page, 'Design')).toContainText('billing')
    await expect(column(page, 'Plan')).toContainText('Blocked by a check')
    await expect(column(page, 'Scope').getByRole('listitem')).toHaveCount(25)
    await page.getByRole('button', { name: 'Show more' }).click()
    await expect(column(page, 'Scope').getByRole('listitem')).toHaveCount(26)
  })

  await test.step('filters and the list outlive a reload', async () => {
    await page.getByRole('button', { name: 'More filters' }).click()
    await page.getByRole('combobox', { name: 'Person' }).selectOption(team.member.id)
    await page.getByRole('combobox', { name: 'Needs attention' }).selectOption('Waiting for someone')
    await page.getByRole('radio', { name: 'List' }).click()
    await page.reload()
    await expect(cards(page)).toHaveText([/Retry failed refunds/])
    await page.getByRole('combobox', { name: 'Risk' }).selectOption('Critical risk')
    await page.getByRole('button', { name: 'Show current plans' }).click()
    await expect(column(page, 'Design')).toBeVisible()
  })

  await test.step('a search takes in ended plans and other scripts, and leads to the place', async () => {
    await page.getByRole('searchbox').fill('发票')
    await expect(cards(page)).toHaveText([/Invoices for Shanghai.*Problem: 客户无法导出发票/])
    await page.getByRole('searchbox').fill('ledger rule')
    await expect(page.locator('mark')).toHaveText(['ledger', 'Rules'])
    await expectAccessible(page)
    await cards(page).getByRole('link').click()
    await expect(
      page
        .getByRole('group', { name: 'Unit U9' })
        .getByLabel(/^Path of/)
        .first(),
    ).toBeInViewport()
  })

  await test.step('the palette opens a task by its id, and the plan’s comments', async () => {
    const type = async (text: string) => {
      await page.keyboard.press('ControlOrMeta+k')
      await page.getByRole('combobox', { name: 'Command' }).fill(text)
    }
    await type('comments')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('dialog', { name: 'Comments' })).toBeVisible()
    await page.keyboard.press('Escape')
    await expect(page.getByRole('dialog')).toHaveCount(0)
    await type('2027-01-04-003-T02')
    await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText('Task T02')
    await expectAccessible(page)
    await page.keyboard.press('Enter')
    await expect(page).toHaveURL(paths.task(workspace, '2027-01-04-003', 'T02'))
  })

  await test.step('on a phone the filters fold, and a viewer’s menu only reads', async () => {
    const phone = await pageOf(team.viewer, PHONE)
    await phone.goto(paths.board(workspace))
    await phone.getByRole('button', { name: 'Filters', exact: true }).click()
    await phone.getByRole('combobox', { name: 'Repository' }).selectOption('billing')
    await expect(cards(phone)).toHaveCount(1)
    await expectAccessible(phone)
    await cards(phone).getByRole('link').click()
    await expect(phone).toHaveURL(design)
    await phone.getByRole('button', { name: 'Plan actions' }).click()
    await expect(phone.getByRole('menuitem')).toHaveText([/^Download/, /^Compare/, /audit log$/])
    const [download] = await Promise.all([
      phone.waitForEvent('download'),
      phone.getByRole('menuitem', { name: 'Download' }).click(),
    ])
    expect(download.suggestedFilename()).toMatch(/\.zip$/)
  })

  await test.step('the plan’s header is at most four rows on a phone and two at a desk', async () => {
    await page.goto(design)
    const header = page.getByRole('main').locator('header').first()
    expect((await header.boundingBox()).height).toBeLessThan(80)
    await page.setViewportSize(PHONE.viewport)
    expect((await header.boundingBox()).height).toBeLessThan(130)
    await expect(page.getByRole('button', { name: 'Plan actions' })).toBeInViewport({ ratio: 1 })
  })
})
