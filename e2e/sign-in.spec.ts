import { expect, type Page } from '@playwright/test'
import { startProvider } from '@/lib/server/auth/testing/provider'
import { startMailServer } from '@/lib/server/core/testing/mail-server'
import { launcherTest as test } from './harness/test'
import { expectAccessible } from './steps/accessibility'
import { invite, join, makeOwner, OWNER, signOut, TEAMMATE, VIEWER } from './steps/accounts'

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true })

async function choosePassword(page: Page, password: string) {
  await page.getByLabel('New password').fill(password)
  await button(page, 'Set password and sign in').click()
  await page.waitForURL(/\/w\//)
}

test('people get in through the provider, by email, by an admin’s link and from the command line', async ({
  browser,
  createProduct,
}) => {
  const [provider, mail] = [await startProvider(), await startMailServer()]
  const product = await createProduct({ ...provider.variables, ...mail.variables, GROUNDPLAN_OIDC_NAME: 'Company ID' })
  provider.serve(product.url)
  await product.start()
  const open = async () => (await browser.newContext({ baseURL: product.url })).newPage()
  const [owner, guest] = [await open(), await open()]
  const workspace = await makeOwner(owner, product.setupLink)

  await test.step('the provider lets a newcomer in only with an invitation', async () => {
    provider.user = { sub: 'subject', name: VIEWER.name, email: VIEWER.email }
    const signOn = guest.getByRole('link', { name: 'Continue with Company ID' })
    await guest.goto('/sign-in')
    await signOn.click()
    await expect(guest.getByText('The provider gave no verified email address')).toBeVisible()
    await guest.goto(await invite(owner, workspace, 'viewer', VIEWER))
    await signOn.click()
    await guest.waitForURL(`/w/${workspace}`)
    await signOut(guest)
    await guest.goto(`/w/${workspace}/settings/account`)
    await signOn.click()
    await expect(guest.getByText('You sign in with Company ID, and have no password here.')).toBeVisible()
    await signOut(guest)
  })

  await test.step('an admin’s link resets a password, and signs its owner out elsewhere', async () => {
    const teammate = await join(browser, await invite(owner, workspace))
    await button(owner, `Reset the password of ${TEAMMATE.name}`).click()
    await button(owner, 'Create reset link').click()
    const link = await owner.getByRole('textbox', { name: 'Reset link' }).inputValue()
    await guest.goto(link)
    await choosePassword(guest, 'a second password')
    await expect(heading(teammate, 'Sign in')).toBeVisible()
    await teammate.goto(link)
    await expect(heading(teammate, 'This link cannot be used')).toBeVisible()
    await teammate.context().close()
  })

  await test.step('a name and a password are changed in the settings', async () => {
    await guest.getByRole('button', { name: /^Account:/ }).click()
    await guest.getByRole('menuitem', { name: 'Your account' }).click()
    await guest.getByLabel('Your name').fill('Member')
    await button(guest, 'Save').click()
    await expect(button(guest, 'Account: Member')).toBeVisible()
    await guest.getByLabel('Current password').fill(TEAMMATE.password)
    await guest.getByLabel('New password').fill('a third password')
    await button(guest, 'Change password').click()
    await expect(guest.getByText('That is not your current password.')).toBeVisible()
    await expectAccessible(guest)
    await guest.getByLabel('Current password').fill('a second password')
    await button(guest, 'Change password').click()
    await expect(guest.getByText('Password changed.')).toBeVisible()
    await signOut(guest)
  })

  await test.step('the worker emails a link, and the command line prints one', async () => {
    await guest.getByRole('link', { name: 'Forgot your password?' }).click()
    await expect(heading(guest, 'Reset your password')).toBeVisible()
    await guest.getByLabel('Email').fill(TEAMMATE.email)
    await button(guest, 'Send link').click()
    await expect(heading(guest, 'Check your email')).toBeVisible()
    await expect.poll(mail.lastLink).toContain('/reset-password/')
    await guest.goto(mail.lastLink())
    await expectAccessible(guest)
    await choosePassword(guest, 'a fourth password')

    await guest.goto(/http\S+/.exec(product.run('reset-password', OWNER.email).output)![0])
    await choosePassword(guest, 'the owner’s new password')
    await expect(button(guest, 'Account: Owner')).toBeVisible()
  })

  await test.step('someone with a password connects their account to the provider', async () => {
    // The provider still remembers the viewer in this browser.
    await guest.context().clearCookies({ name: /^_session/ })
    provider.user = { sub: 'owner', email: OWNER.email, email_verified: false }
    await guest.goto(`/w/${workspace}/settings/account`)
    await guest.getByRole('link', { name: 'Connect Company ID' }).click()
    await expect(guest.getByText('You can also sign in with Company ID')).toBeVisible()
  })

  await Promise.all([owner.context().close(), guest.context().close(), provider.stop(), mail.stop()])
})

test('with passwords off, the owner and a teammate arrive through the provider', async ({ browser, createProduct }) => {
  const provider = await startProvider()
  const product = await createProduct({ ...provider.variables, GROUNDPLAN_PASSWORDS: 'off' })
  provider.serve(product.url)
  await product.start()
  const open = async () => (await browser.newContext({ baseURL: product.url })).newPage()
  const [owner, guest] = [await open(), await open()]
  async function signOn(page: Page, { name, email }: typeof OWNER) {
    provider.user = { sub: email, name, email }
    const link = page.getByRole('link', { name: 'Continue with single sign-on' })
    await expect(link).toBeVisible()
    await expect(page.getByLabel('Password')).toBeHidden()
    await link.click()
    await page.waitForURL(/\/w\//)
  }

  await owner.goto(product.setupLink)
  await owner.getByLabel('Your name').fill(OWNER.name)
  await owner.getByLabel('Email').fill(OWNER.email)
  await owner.getByLabel('Workspace name').fill('Team')
  await button(owner, 'Create account').click()
  await signOn(owner, OWNER)
  await guest.goto(await invite(owner, 'team'))
  await signOn(guest, { ...TEAMMATE, name: OWNER.name })
  await expect(owner.getByText(`Owner (${TEAMMATE.email})`)).toBeVisible()
  await Promise.all([owner.context().close(), guest.context().close(), provider.stop()])
})
