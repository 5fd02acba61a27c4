import { expect, type Locator, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { after, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { startReceiver } from '@/lib/server/webhooks/testing/receiver'
import { PHONE, teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'

const button = (within: Page | Locator, name: string | RegExp) => within.getByRole('button', { name, exact: true })

test('a thread goes from a viewer’s mention through the inbox to its end, live', async ({
  page: owner,
  pageOf,
  team,
  addPlan,
}) => {
  const viewer = await pageOf(team.viewer)
  const url = await addPlan(makePlan('develop'))
  await Promise.all([owner.goto(url), viewer.goto(url)])
  const popover = viewer.getByRole('dialog', { name: 'Comments on U2' })

  await test.step('a draft survives a reload, and a mention is completed', async () => {
    await button(viewer, 'Comment on U2').click()
    await popover.getByRole('textbox').fill('Is this step needed, ')
    await viewer.reload()
    await button(viewer, 'Comment on U2').click()
    await expect(popover.getByRole('textbox')).toHaveValue('Is this step needed, ')
    await popover.getByRole('textbox').press('End')
    await viewer.keyboard.type('@ow')
    await expect(popover.getByRole('option')).toHaveText(['Owner owner'])
    await expectAccessible(viewer)
    await viewer.keyboard.press('Enter')
    await viewer.keyboard.press('Control+Enter')
    await expect(popover.getByRole('group')).toContainText('Is this step needed, @Owner')
  })

  await test.step('the owner sees it at once, and answers from the inbox', async () => {
    await expect(button(owner, '1 comment on U2')).toBeVisible()
    await owner.getByRole('link', { name: 'Inbox 1 waiting' }).click()
    await owner.getByRole('textbox', { name: 'Reply' }).fill('No, I will drop it.')
    await expectAccessible(owner)
    await button(owner, 'Reply').click()
    await expect(owner.getByText('Nothing waits for you')).toBeVisible()
    await expect(popover).toContainText('No, I will drop it.')
  })

  await test.step('each edits only their own', async () => {
    await expect(button(popover, 'Edit the comment')).toHaveCount(1)
    await button(popover, 'Edit the comment').click()
    await popover.getByRole('textbox', { name: 'Your comment' }).fill('Is U2 needed?')
    await button(popover, 'Save').click()
    await expect(popover).toContainText('edited')
  })

  await test.step('the thread outlives its unit, and is resolved at its own URL', async () => {
    await owner.goto(url)
    await button(owner, 'Remove U2').click()
    await expect(popover).toBeHidden()
    await viewer.getByRole('radio', { name: 'Comments' }).click()
    const thread = viewer.getByRole('group', { name: 'Thread on U2 Export step 2' })
    await expect(thread).toContainText('removed')
    await viewer.context().grantPermissions(['clipboard-read', 'clipboard-write'])
    await button(thread, 'Copy link').click()
    await owner.goto(await viewer.evaluate(() => navigator.clipboard.readText()))
    await expect(owner.getByRole('dialog')).toContainText('Is U2 needed?')
    await button(owner, 'Resolve').click()
    await button(viewer, '1 resolved').click()
    await expect(thread).toContainText('Resolved by Owner')
  })
})

test('a webhook tells Slack what waits, and its link leads to the decision on a phone', async ({
  page,
  pageOf,
  team,
  workspace,
  addPlan,
}) => {
  const url = await addPlan(after(makePlan('deliver'), { type: 'justify', gate: 'deliver', reason: 'Checked by hand' }))
  const receiver = await startReceiver([410])
  await page.goto(paths.settings(workspace, 'webhooks'))
  await button(page, 'Add a webhook').click()
  await page.getByLabel('URL').fill('not a URL')
  await button(page, 'Add').click()
  await expect(page.getByText('That is not a web address')).toBeVisible()
  await page.getByLabel('URL').fill('https://discord.com/api/webhooks/1/x')
  await expect(page.getByLabel('Format')).toHaveValue('discord')
  await page.getByLabel('URL').fill(receiver.url)
  await page.getByLabel('Name', { exact: true }).fill('Reviews')
  await page.getByLabel('Format').selectOption('Slack message')
  await button(page, 'Add').click()
  await expect(page.getByRole('textbox', { name: 'Signing secret' })).toHaveValue(/^whsec_/)
  await button(page, 'Done').click()
  const card = page.getByRole('article', { name: 'Webhook Reviews' })
  await button(page, 'Send a test').click()
  await expect(card).toContainText('Stopped')
  await button(page, 'Send a test').click()
  await expect(card).not.toContainText('Stopped')
  await expect(page.getByRole('list', { name: 'Recent deliveries' })).toContainText('Delivered')
  await expectAccessible(page)

  const member = await pageOf(team.member)
  await member.goto(url)
  await button(member, 'Comment on Overview').click()
  await member.getByRole('textbox', { name: 'Add a comment' }).fill('@Admin can you approve this?')
  await button(member, 'Comment').click()
  const messages = () => receiver.received.map(({ body }) => JSON.parse(body).text as string)
  await expect.poll(messages).toContainEqual(expect.stringContaining('For Admin: Member commented on “Overview”'))

  const phone = await pageOf(team.admin, PHONE)
  await phone.goto(/<([^<|]+)\|Open>/.exec(messages().find((text) => text.includes('commented'))!)![1]!)
  await expect(phone.getByText('can you approve this?')).toBeVisible()
  await button(phone, 'Dismiss').click()
  await button(phone, 'Approve').click()
  await expect(phone.getByText('Nothing waits for you')).toBeVisible()
  await expect(page.getByRole('link', { name: 'Inbox', exact: true })).toBeVisible()
  receiver.stop()
})

test('two plans on one file warn on both and on the board, until they part', async ({
  page,
  pageOf,
  team,
  workspace,
  addPlan,
}) => {
  const [member, viewer] = [await pageOf(team.member), await pageOf(team.viewer)]
  const design = makeDesign([makeUnit(1, { files: [{ path: 'src/mail.ts', intent: 'modify' }] })])
  await page.goto(await addPlan(makePlan('develop')))
  await member.goto(await addPlan({ ...makePlan('develop', { design }), key: '2027-01-04-002', title: 'Mail exports' }))
  await viewer.goto(paths.board(workspace))
  const warning = (on: Page) => on.getByRole('status').filter({ hasText: 'with 1 open plan' })
  const path = member.getByRole('combobox', { name: 'Path of file 1' })

  await path.fill('src/export/step2.ts')
  await expect(warning(member)).toContainText('Both change src/export/step2.ts')
  await warning(page).getByText('Overlaps').click()
  await expectAccessible(page)
  await expect(warning(page).getByRole('link', { name: 'Mail exports' })).toHaveAttribute('href', /2027-01-04-002$/)
  await expect(viewer.getByRole('link', { name: /Overlaps with/ })).toHaveCount(2)

  await path.fill('src/export/a.ts')
  await expect(warning(page)).toContainText('It changes what this plan cites: src/export/a.ts')
  await expect(viewer.getByRole('link', { name: /Overlaps with/ })).toHaveCount(2)

  await path.fill('src/mail.ts')
  await expect(warning(page)).toBeHidden()
  await expect(viewer.getByRole('link', { name: /Overlaps with/ })).toHaveCount(0)
})
