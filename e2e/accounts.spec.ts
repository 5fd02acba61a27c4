import { expect, type Page } from '@playwright/test'
import { NETWORK_NAME } from './harness/chromium'
import { test } from './harness/test'
import { expectAccessible } from './steps/accessibility'
import { fillNewAccount, invite, join, makeOwner, OWNER, signIn, signOut, TEAMMATE, VIEWER } from './steps/accounts'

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
  const origin = product.url.replace('127.0.0.1', NETWORK_NAME)
  const workspace = await makeOwner(page, product.setupLink.replace(product.url, origin))
  expect(await page.evaluate(() => window.isSecureContext)).toBe(false)

  const link = await invite(page, workspace, 'viewer', VIEWER)
  await button(page, 'Copy link').click()
  await expect(button(page, 'Copied')).toBeVisible()
  await page.getByLabel('Email').press('ControlOrMeta+v')
  await expect(page.getByLabel('Email')).toHaveValue(link)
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

  const again = await invite(page, workspace, 'member', VIEWER)
  await viewer.goto(again)
  await viewer.getByLabel('Email').fill(VIEWER.email)
  await viewer.getByLabel('Password').fill(VIEWER.password)
  await button(viewer, 'Sign in').click()
  await button(viewer, 'Join workspace').click()
  await viewer.getByRole('link', { name: 'Settings' }).click()
  await button(viewer, 'Leave workspace').click()
  await button(viewer, 'Leave').click()
  await expect(heading(viewer, 'You are in no workspace')).toBeVisible()
  await viewer.context().close()
})
