import { readFile } from 'node:fs/promises'
import { expect, type Page } from '@playwright/test'
import { chromiumOptions } from './harness/chromium'
import { test } from './harness/test'
import { expectAccessible } from './steps/accessibility'
import {
  createWorkspace,
  fillNewAccount,
  invite,
  join,
  makeOwner,
  OWNER,
  signIn,
  signOut,
  TEAMMATE,
  VIEWER,
} from './steps/accounts'

// Under a name that is not localhost, the product's own port is plain http as on a network: no secure context.
const chromium = chromiumOptions()
const AS_ON_A_NETWORK = ['--host-resolver-rules=MAP plans.test 127.0.0.1', '--no-proxy-server']
test.use({ launchOptions: { ...chromium, args: [...(chromium.args ?? []), ...AS_ON_A_NETWORK] } })

const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true })
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })

test('the owner sets up once, signs out, and signs in to the page that was asked for', async ({ page, product }) => {
  await page.goto('/')
  await expect(heading(page, 'Open the setup link')).toBeVisible()

  await page.goto(product.setupLink)
  await fillNewAccount(page, { ...OWNER, password: 'short' })
  await page.getByLabel('Workspace name').fill('Team')
  await button(page, 'Create account').click()
  await expect(page.getByLabel('Password')).toHaveAccessibleDescription(/needs at least 8 characters/)
  await expect(page.getByLabel('Workspace name')).toHaveValue('Team')
  await expectAccessible(page)
  await page.getByLabel('Password').fill(OWNER.password)
  await button(page, 'Create account').click()
  await expect(page).toHaveURL('/w/team/settings/repositories')

  await signOut(page)
  await page.goto(product.setupLink)
  await expect(heading(page, 'Groundplan is already set up')).toBeVisible()
  expect((await page.request.post('/api/auth/sign-up/email', { data: TEAMMATE })).status()).toBe(404)
  expect((await page.request.post('/api/auth/session', { form: { ...OWNER } })).status()).toBe(400)
  expect((await page.request.get('/api/audit/export?workspace=team&format=csv')).status()).toBe(401)

  await page.goto('/w/team/audit?kind=workspace')
  await page.getByLabel('Email').fill(OWNER.email)
  await page.getByLabel('Password').fill('not the password')
  await button(page, 'Sign in').click()
  await expect(page.getByText('That email and password do not match')).toBeVisible()
  await expect(page.getByLabel('Email')).toHaveValue(OWNER.email)
  await signIn(page)
  await expect(page).toHaveURL('/w/team/audit?kind=workspace')
})

test('over plain http, teammates join by link and see their role change as it happens', async ({
  page,
  browser,
  product,
}) => {
  const origin = product.url.replace('127.0.0.1', 'plans.test')
  const workspace = await makeOwner(page, product.setupLink.replace(product.url, origin))
  expect(await page.evaluate(() => window.isSecureContext)).toBe(false)

  const link = await invite(page, workspace, 'viewer')
  await button(page, 'Copy link').click()
  await expect(button(page, 'Copied')).toBeVisible()
  await page.getByLabel('Who it is for').press('ControlOrMeta+v')
  await expect(page.getByLabel('Who it is for')).toHaveValue(link)
  await expectAccessible(page)

  const viewer = await join(browser, link, VIEWER)
  await viewer.goto(link)
  await expect(heading(viewer, 'This invitation cannot be used')).toBeVisible()
  await viewer.goto(`/w/${workspace}/settings/members`)
  await expect(viewer.getByText(OWNER.email)).toBeVisible()
  await expect(button(viewer, 'Create link')).toBeHidden()
  const newPlan = viewer.getByRole('navigation').getByRole('link', { name: 'New plan' })
  await expect(newPlan).toBeHidden()

  await page.getByLabel('Role of Viewer').selectOption('admin')
  await expect(newPlan).toBeVisible()
  await expect(viewer.getByLabel('Role', { exact: true }).getByRole('option')).toHaveText(['Viewer', 'Member', 'Admin'])
  await expect(viewer.getByLabel('Role of Owner')).toBeHidden()

  await button(page, 'Remove Viewer').click()
  await button(page, 'Remove').click()
  await expect(heading(viewer, 'Sign in')).toBeVisible()

  const again = await invite(page, workspace)
  await viewer.goto(again)
  await viewer.getByRole('link', { name: 'Sign in' }).click()
  await viewer.waitForURL(/sign-in/)
  await signIn(viewer, VIEWER)
  await button(viewer, 'Join workspace').click()
  await viewer.getByRole('link', { name: 'Settings' }).click()
  await button(viewer, 'Leave workspace').click()
  await button(viewer, 'Leave').click()
  await expect(heading(viewer, 'You are in no workspace')).toBeVisible()
  await viewer.context().close()
})

test('changes to settings reach the audit log, which is filtered and exported', async ({ page, browser, product }) => {
  const workspace = await makeOwner(page, product.setupLink)
  const teammate = await join(browser, await invite(page, workspace))
  await teammate.context().close()
  await invite(page, workspace, 'admin')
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

test('the shell works from the keyboard and on a phone, keeps its theme, and says when it is cut off', async ({
  page,
  context,
  product,
}) => {
  const first = await makeOwner(page, product.setupLink)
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
  await button(page, 'Open the menu').click()
  await page.getByRole('link', { name: 'Audit log' }).click()
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(page.getByText('created the workspace “Team”')).toBeInViewport()
  expect(await page.getByRole('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0)
})
