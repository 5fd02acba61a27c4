import { readFile } from 'node:fs/promises'
import { expect, type Page } from '@playwright/test'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { accountOf, createWorkspace, invite, join } from './steps/accounts'

const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true })
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })

test('changes to settings reach the audit log, which is filtered and exported', async ({ page, browser }) => {
  const workspace = await createWorkspace(page, 'Team')
  const teammate = await join(browser, await invite(page, workspace))
  await teammate.context().close()
  await invite(page, workspace, 'admin', accountOf('Admin'))
  await button(page, 'Revoke').click()
  await expect(page.getByLabel('Invitation link')).toBeHidden()

  await page.getByRole('link', { name: 'Workspace', exact: true }).click()
  const selfApproval = page.getByRole('switch', { name: 'Allow self-approval' })
  await expect(selfApproval).not.toBeChecked()
  await selfApproval.click()
  await page.getByLabel('Workspace name').fill('Platform')
  await button(page, 'Rename').click()
  await expect(button(page, 'Switch workspace: Platform')).toBeVisible()
  await expectAccessible(page)
  await button(page, 'Leave workspace').click()
  await button(page, 'Leave').click()
  await expect(page.getByRole('dialog')).toContainText('Make someone else an owner first.')
  await button(page, 'Cancel').click()

  await page.getByRole('link', { name: 'Audit log' }).click()
  const entries = page.getByRole('list', { name: 'Entries' }).getByRole('button')
  await entries.filter({ hasText: 'renamed the workspace' }).click()
  await expect(page.locator('dt:text-is("from") + dd')).toHaveText('Team')
  await expectAccessible(page)
  await page.getByLabel('Search the log').pressSequentially('self-approval')
  await expect(entries).toHaveText([/^Owner turned self-approval on/, /^Groundplan turned self-approval off/])
  await page.getByLabel('Person').selectOption({ label: 'Owner' })
  await expect(page).toHaveURL(/text=self-approval&person=/)
  await page.reload()
  await expect(entries).toHaveText(['Owner turned self-approval on'])

  const download = async (name: string) => {
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()])
    return readFile(await file.path(), 'utf8')
  }
  expect(JSON.parse(await download('Export JSON'))).toMatchObject([{ details: { allowSelfApproval: true } }])
  expect((await download('Export CSV')).trim().split('\r\n').slice(1)).toEqual([
    expect.stringContaining('"Owner","workspace.self_approval_changed"'),
  ])

  await page.getByLabel('To', { exact: true }).fill('2001-01-01')
  await expect(heading(page, 'No entries match')).toBeVisible()
  await button(page, 'Clear filters').click()
  await expect(entries).toHaveCount(8)
})

test('the shell works by keyboard and on a phone, keeps its theme, and says when it is cut off', async ({
  page,
  context,
  workspace: first,
}) => {
  const second = await createWorkspace(page, 'Mobile')
  await button(page, 'Switch workspace: Mobile').click()
  await expect(page.getByRole('menuitem')).toContainText(['Mobile', 'Team'])
  await page.keyboard.press('Escape')

  const command = async (typed: string) => {
    await page.keyboard.press('ControlOrMeta+k')
    await page.getByRole('combobox', { name: 'Command' }).fill(typed)
    await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText(typed)
    await expectAccessible(page)
    await page.keyboard.press('Enter')
  }
  await command('dark')
  await command('Audit')
  await expect(page).toHaveURL(`/w/${second}/audit`)
  await page.goto('/')
  await expect(page).toHaveURL(`/w/${second}`)
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark')
  await button(page, 'Theme').click()
  await page.getByRole('menuitemcheckbox', { name: 'System' }).click()
  await expect(page.locator('html')).not.toHaveAttribute('data-theme')

  await context.setOffline(true)
  await expect(page.getByText('Connection lost.')).toBeVisible()
  await context.setOffline(false)
  await expect(page.getByText('Connection lost.')).toBeHidden()

  await page.setViewportSize({ width: 375, height: 700 })
  await button(page, 'Open the menu').click()
  await button(page, 'Switch workspace: Mobile').click()
  await page.getByRole('menuitem', { name: 'Team', exact: true }).click()
  await expect(page).toHaveURL(`/w/${first}`)
  await page.goBack()
  await button(page, 'Open the menu').click()
  await page.getByRole('link', { name: 'Audit log' }).click()
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(page.getByText('created the workspace “Mobile”')).toBeInViewport()
  expect(await page.getByRole('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0)
})
