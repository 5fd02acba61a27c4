import { expect, type Browser, type Page } from '@playwright/test'

export interface Account {
  name: string
  email: string
  password: string
}

export function accountOf(name: string): Account {
  return { name, email: `${name.toLowerCase().replaceAll(' ', '-')}@example.test`, password: 'a password for tests' }
}

export const OWNER = accountOf('Owner')
export const TEAMMATE = accountOf('Teammate')
export const VIEWER = accountOf('Viewer')

/** Waits for a workspace's page, and gives that workspace's slug. */
async function arrive(page: Page): Promise<string> {
  await page.waitForURL((url) => url.pathname.startsWith('/w/'))
  return new URL(page.url()).pathname.split('/')[2] ?? ''
}

export async function fillNewAccount(page: Page, account: Account): Promise<void> {
  await page.getByLabel('Your name').fill(account.name)
  await page.getByLabel('Email').fill(account.email)
  await page.getByLabel('Password').fill(account.password)
}

/** Ends on the new workspace's repository settings, and gives its slug. */
export async function makeOwner(page: Page, setupLink: string, workspaceName = 'Team'): Promise<string> {
  await page.goto(setupLink)
  await fillNewAccount(page, OWNER)
  await page.getByLabel('Workspace name').fill(workspaceName)
  await page.getByRole('button', { name: 'Create account' }).click()
  return arrive(page)
}

/** Ends on the new workspace's repository settings, and gives its slug. */
export async function createWorkspace(page: Page, name: string): Promise<string> {
  await page.goto('/new-workspace')
  await page.getByLabel('Workspace name').fill(name)
  await page.getByRole('button', { name: 'Create workspace' }).click()
  return arrive(page)
}

/** Ends on the members page, and gives the link. */
export async function invite(page: Page, workspace: string, role = 'member', { email } = TEAMMATE): Promise<string> {
  await page.goto(new URL(`/w/${workspace}/settings/members`, page.url()).href)
  await page.getByLabel('Email').fill(email)
  await page.getByLabel('Role', { exact: true }).selectOption(role)
  await page.getByRole('button', { name: 'Create link' }).click()
  return page.getByLabel('Invitation link').inputValue()
}

/** Makes the account in a browser of its own, and gives its page, on the board. */
export async function join(browser: Browser, invitationLink: string, account = TEAMMATE): Promise<Page> {
  const context = await browser.newContext({ baseURL: new URL(invitationLink).origin })
  const page = await context.newPage()
  await page.goto(invitationLink)
  await page.getByLabel('Your name').fill(account.name)
  await expect(page.getByLabel('Email')).toHaveValue(account.email)
  await page.getByLabel('Password').fill(account.password)
  await page.getByRole('button', { name: 'Create account and join' }).click()
  await arrive(page)
  return page
}

/** Opens the sign-in page, unless it is showing already. */
export async function signIn(page: Page, account = OWNER): Promise<void> {
  if (!page.url().includes('/sign-in')) await page.goto('/sign-in')
  await page.getByLabel('Email').fill(account.email)
  await page.getByLabel('Password').fill(account.password)
  await page.getByRole('button', { name: 'Sign in' }).click()
  await page.waitForURL((url) => url.pathname !== '/sign-in')
}

export async function signOut(page: Page): Promise<void> {
  await page.getByRole('button', { name: /^Account:/ }).click()
  await page.getByRole('menuitem', { name: 'Sign out' }).click()
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible()
}
