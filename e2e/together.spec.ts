import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { PHONE, teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { expectSaved } from './steps/plans'

const field = (page, name) => page.getByRole('textbox', { name, exact: true })
const hereNow = (page) => page.getByRole('list', { name: 'Here now' }).getByRole('img')

test('members see who is here and in which field, and their edits land side by side', async ({
  page: owner,
  pageOf,
  team,
  workspace,
  addPlan,
}) => {
  const url = await addPlan(makePlan('discover'))
  const member = await pageOf(team.member, PHONE)
  await Promise.all([owner.goto(url), member.goto(url)])
  await expect(hereNow(owner)).toHaveAccessibleName('Member is here')

  await test.step('the field that someone is in bears their name', async () => {
    await field(member, 'Problem').focus()
    await field(owner, 'criterion 1').focus()
    await expect(hereNow(owner)).toHaveAccessibleName('Member is in the problem of the Scope')
    await expect(owner.locator('[data-field="scope.problem"]')).toContainText('Member is in this field')
    await expect(member.locator('[data-field="scope.successCriteria"]')).toContainText('Owner is in this field')
    await expectAccessible(owner)
  })

  await test.step('edits to two fields both land, and nobody fetches anything for them', async () => {
    const fetched = []
    member.on('request', (request) => request.url().includes('/api/read/') && fetched.push(request.url()))
    await Promise.all([
      field(member, 'Problem').fill('Exports vanish.'),
      field(owner, 'criterion 1').fill('Every export is kept'),
    ])
    await expect(field(owner, 'Problem')).toHaveValue('Exports vanish.')
    await expect(field(member, 'criterion 1')).toHaveValue('Every export is kept')
    await expectSaved(member)
    expect(fetched).toEqual([])
  })

  await test.step('a reload without a connection loses nothing, and the page catches up', async () => {
    member.on('dialog', (dialog) => dialog.accept())
    await member.context().setOffline(true)
    await expect(member.getByText('Connection lost.')).toBeVisible()
    await expect(hereNow(member)).toHaveCount(0)
    await field(member, 'Problem').fill('Typed on a train.')
    await field(owner, 'criterion 1').fill('No export is ever lost')
    await member.getByRole('link', { name: /^Scope check/ }).click()
    await expect(member.getByText('You are offline.')).toBeVisible()
    await expect(member.reload()).rejects.toThrow('ERR_INTERNET_DISCONNECTED')
    await member.context().setOffline(false)
    await expect(async () => void (await member.goto(url))).toPass()
    await expect(field(owner, 'Problem')).toHaveValue('Typed on a train.')
    await expect(field(member, 'criterion 1')).toHaveValue('No export is ever lost')
  })

  await test.step('someone who leaves is gone', async () => {
    await expect(hereNow(member)).toHaveCount(1)
    await owner.goto(paths.board(workspace))
    await expect(hereNow(member)).toHaveCount(0)
  })
})

test('seven windows share one stream, and another takes it over', async ({ page, context, pageOf, team, addPlan }) => {
  const urls = [await addPlan(makePlan('discover')), await addPlan({ ...makePlan('discover'), key: '2027-01-04-002' })]
  const windows = [page]
  await page.goto(urls[0])
  while (windows.length < 7) {
    windows.push(await context.newPage())
    await windows.at(-1).goto(urls[windows.length === 7 ? 1 : 0])
  }
  expect(await Promise.all(windows.map((each) => each.evaluate(() => document.hidden)))).not.toContain(true)
  const member = await pageOf(team.member)
  await member.goto(urls[1])
  await expect(hereNow(member)).toHaveAccessibleName('Owner is here')
  const last = windows.pop()

  await field(member, 'Problem').fill('On the second plan.')
  await expect(field(last, 'Problem')).toHaveValue('On the second plan.')
  await field(windows[5], 'Problem').fill('From the sixth window.')
  for (const each of windows) await expect(field(each, 'Problem')).toHaveValue('From the sixth window.')

  await windows.shift().close()
  await field(member, 'Problem').fill('After the first window closed.')
  await expect(field(last, 'Problem')).toHaveValue('After the first window closed.')
  await field(windows[0], 'Problem').fill('From the second window.')
  for (const each of windows) await expect(field(each, 'Problem')).toHaveValue('From the second window.')
})
