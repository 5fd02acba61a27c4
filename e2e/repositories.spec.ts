import { createHmac } from 'node:crypto'
import { expect, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { fingerprintOf } from '@/lib/repo/remote/ssh-keys'
import { startSshHost, type SshHost } from '@/lib/repo/remote/testing/ssh-host'
import { makeRepository, type TestRepository } from '@/lib/repo/testing/make-repository'
import { teamTest } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { connectFolder, repositoryCard } from './steps/repositories'

const LONG_FILE = Array.from({ length: 90 }, (_, index) => `export const line${index + 1} = ${index + 1}\n`).join('')

const test = teamTest.extend<{ ssh: SshHost; origin: TestRepository }>({
  ssh: async ({}, provide) => {
    const host = await startSshHost()
    await provide(host)
    host.stop()
  },
  origin: async ({}, provide) => {
    const origin = await makeRepository({ 'src/long.ts': LONG_FILE, 'logo.png': new Uint8Array([137, 0, 1]) })
    await provide(origin)
    await origin.dispose()
  },
})

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()

test('a private https repository is connected after two mistakes, cancelled, fetched by webhook and removed', async ({
  page,
  workspace,
  https,
  origin,
  product,
}) => {
  await origin.git('branch', 'release')
  const url = https.serve('store', origin.dir, 'hunter2')
  const address = page.getByLabel('Repository URL or folder')
  await page.goto(paths.settings(workspace, 'repositories'))
  await address.fill(https.urlOf('stroe'))
  await page.getByLabel('Access token').fill('wrong')
  await press(page, 'Find branches')
  await expect(page.getByText('has no repository at that address')).toBeVisible()
  await expect(address).toHaveValue(https.urlOf('stroe'))
  await address.fill(url)
  await press(page, 'Find branches')
  await expect(page.getByText('did not accept the token')).toBeVisible()
  await expectAccessible(page)
  await page.getByLabel('Access token').fill('hunter2')
  await press(page, 'Find branches')
  await page.getByLabel('Branch', { exact: true }).selectOption('release')
  await press(page, 'Connect')

  const card = repositoryCard(page, 'store')
  await expect(card).toContainText('2 files')
  await expect(card).toContainText('release')
  await expect(page.getByRole('link', { name: 'Write the first request' })).toHaveAttribute(
    'href',
    paths.newPlan(workspace),
  )

  https.answer('store', () => undefined)
  await press(page, 'Fetch again')
  await expect(card.getByRole('progressbar', { name: 'Connecting' })).toBeVisible()
  await press(page, 'Cancel')
  await expect(card.getByText('Ready', { exact: true })).toBeVisible()
  https.serve('store', origin.dir, 'hunter2')

  await card.getByRole('link', { name: 'Settings' }).click()
  await press(page, 'Change branch')
  await page.getByRole('dialog').getByLabel('Branch', { exact: true }).selectOption('main')
  await page.getByRole('dialog').getByRole('button', { name: 'Change branch' }).click()
  await expect(card).toContainText('main')
  await expect(card.getByText('Ready', { exact: true })).toBeVisible()
  const pushed = await origin.commit({ 'README.md': 'Shop' })
  const signature = createHmac('sha256', await page.getByLabel('Webhook secret').inputValue())
    .update('{}')
    .digest('hex')
  const hook = await page.getByLabel('Webhook URL').inputValue()
  expect((await fetch(hook, { method: 'POST', body: '{}' })).status).toBe(401)
  expect(
    (await fetch(hook, { method: 'POST', body: '{}', headers: { 'X-Hub-Signature-256': `sha256=${signature}` } }))
      .status,
  ).toBe(202)
  await expect(card).toContainText(pushed.slice(0, 7))

  const mandatory = page.getByLabel('Level of Design check').getByText('Must pass')
  await Promise.all([page.waitForResponse((response) => response.request().method() === 'POST'), mandatory.click()])
  await page.reload()
  await expect(mandatory).toBeChecked()
  await expectAccessible(page)

  await press(page, 'Remove')
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await expect(page.getByRole('heading', { name: 'Connect a repository' })).toBeVisible()
  expect(product.log).not.toContain('hunter2')
})

test('an ssh repository is connected with a deploy key, and a changed host key waits to be trusted', async ({
  page,
  workspace,
  ssh,
  origin,
}) => {
  await page.goto(paths.settings(workspace, 'repositories'))
  await page.getByLabel('Repository URL or folder').fill(ssh.urlOf(origin.dir))
  await press(page, 'Generate a deploy key')
  const publicKey = await page.getByLabel('Public key', { exact: true }).inputValue()
  await press(page, 'Find branches')
  await expect(page.getByText('did not accept the key')).toBeVisible()
  ssh.authorize(publicKey)
  await page.reload()
  await expect(page.getByLabel('Public key', { exact: true })).toHaveValue(publicKey)
  await press(page, 'Find branches')
  await expect(page.getByText(fingerprintOf(ssh.firstHostKey))).toBeVisible()
  await press(page, 'Connect')
  const card = repositoryCard(page, 'repository')
  await expect(card).toContainText('2 files')

  const next = await origin.commit({ 'README.md': 'Shop' })
  const fingerprint = fingerprintOf(ssh.replaceHostKey())
  await press(page, 'Fetch again')
  await expect(card).toContainText(fingerprint)
  await expect(card).toContainText('2 files')
  await press(page, 'Trust the new key')
  await expect(card).toContainText(next.slice(0, 7))
})

test('a folder’s files open at their cited lines, and an empty folder can be connected on purpose', async ({
  page,
  workspace,
  origin,
}) => {
  await connectFolder(page, workspace, origin.dir)
  const repositoryId = (await repositoryCard(page, 'shop')
    .getByRole('link', { name: 'Settings' })
    .getAttribute('href'))!
    .split('/')
    .at(-1)!
  const commit = await origin.head()
  await page.goto(paths.file(workspace, repositoryId, { commit, path: 'src/long.ts', lines: [80, 82] }))
  await expect(page.getByText('line80')).toBeInViewport()
  await expect(page.getByText('Lines 80–82')).toBeInViewport()
  await expectAccessible(page)
  await page.goto(paths.file(workspace, repositoryId, { commit, path: 'logo.png' }))
  await expect(page.getByText('This is a binary file')).toBeVisible()
  await page.goto(paths.file(workspace, repositoryId, { commit, path: 'src/none.ts' }))
  await expect(page.getByText('There is no such file at this commit')).toBeVisible()

  await origin.git('init', '--quiet', 'empty')
  await connectFolder(page, workspace, `${origin.dir}/empty`, 'blank')
  await expect(repositoryCard(page, 'blank')).toContainText('No commits yet')
})
