import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { blockedPlan } from '@/lib/server/inbox/testing/arrange-team'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'

test('a lead hands a plan over, sees whom it waits on, and finds its approval in the charts', async ({
  page,
  pageOf,
  team,
  workspace,
  addPlan,
}) => {
  const plan = await addPlan({ ...blockedPlan(), id: crypto.randomUUID(), ownerId: team.owner.id })
  const member = await pageOf(team.member, { timezoneId: 'Pacific/Pago_Pago', viewport: { width: 1280, height: 800 } })
  const card = (name: string) => member.getByRole('region', { name, exact: true }).getByRole('link')
  await member.goto(paths.board(workspace))

  await test.step('the header sets them in place, and a board in another time zone follows', async () => {
    await page.goto(plan)
    await page.getByRole('button', { name: 'Owner: Owner' }).click()
    await page.getByRole('menuitemradio', { name: 'Member' }).click()
    await page.getByRole('button', { name: 'No priority' }).click()
    await page.getByRole('menuitemradio', { name: 'Urgent' }).click()
    await page.getByRole('button', { name: 'No target date' }).click()
    await page.getByRole('button', { name: 'Set the date' }).click()
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Choose a whole date')
    await page.getByLabel('Target date', { exact: true }).fill('2020-03-01')
    await expectAccessible(page)
    await page.keyboard.press('Enter')
    await expect(card('Planning')).toHaveAccessibleName(/Urgent Owner: Member .*Overdue Mar 1, 2020.*With you for/)
    await expect(card('Planning').getByText('2027-01-04-001')).toBeInViewport({ ratio: 1 })
    await expect(member.getByRole('link', { name: /^Inbox/ })).toContainText('1')
  })

  await test.step('a request for a review moves the card, and names whom it waits on', async () => {
    await page.getByRole('button', { name: /^Review/ }).click()
    await page.getByRole('button', { name: 'Ask for a review' }).click()
    await page.getByRole('checkbox', { name: /Admin/ }).check()
    await page.getByRole('dialog').locator('form [type=submit]').click()
    await expect(card('In review')).toContainText('Waiting for a review')
    await expect(card('Waiting longest')).toContainText(/With Admin for \d+ minute/)
    await expectAccessible(member)
  })

  await test.step('the charts are empty until someone approves', async () => {
    await member.getByRole('link', { name: 'Charts' }).click()
    await expect(member.getByText('No teammate approved a request in this period.')).toBeVisible()
    const admin = await pageOf(team.admin)
    await admin.goto(paths.inbox(workspace))
    await admin.getByRole('button', { name: 'Approve', exact: true }).click()
    await expect(member.getByText('is the median of 1 approval')).toBeVisible()
    await expect(member.getByRole('row', { name: 'Under 1 hour 1' })).toBeAttached()
    await expectAccessible(member)
  })

  await test.step('a name that reaches nobody is said to its writer, and so is a server without mail', async () => {
    await page.goto(plan)
    await page.getByRole('button', { name: /^Comments/ }).click()
    await page.getByRole('dialog').getByRole('textbox').fill('@Zed, please look')
    await expect(page.getByRole('dialog').getByText('@Zed reaches nobody')).toBeVisible()
    await member.goto(paths.settings(workspace, 'account'))
    await expect(member.getByRole('switch', { name: /^Email me/ })).toHaveAccessibleDescription(/no mail set up/)
  })
})
