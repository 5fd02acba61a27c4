import { expect, type Browser, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { STATUS_NAME } from '@/lib/engine/hosts/code-host'
import type { giteaHost } from '@/lib/server/hosts/testing/gitea-host'
import { GITEA_PASSWORD, type GiteaServer } from '@/lib/server/hosts/testing/gitea-server'
import { repositoryCard } from './repositories'

type GiteaHost = Awaited<ReturnType<typeof giteaHost>>

/** As an admin, connects the repository by its URL and waits until it is indexed. Ends on the list of repositories. */
export async function connectFromGitea(page: Page, workspace: string, host: GiteaHost, name: string) {
  await page.goto(paths.connectRepository(workspace))
  await page.getByLabel('Repository URL or folder').fill(host.access.location.replace('//', `//team:${host.token}@`))
  await page.getByRole('button', { name: 'Find branches' }).click()
  await page.getByRole('button', { name: 'Connect', exact: true }).click()
  await expect(repositoryCard(page, name).getByText('Ready', { exact: true })).toBeVisible({ timeout: 60_000 })
}

/** Adds the branch rule that refuses a merge into main until Groundplan's status passes. */
export async function requireStatus(gitea: GiteaServer, host: GiteaHost) {
  await gitea.api('team', 'POST', `${host.route}/branch_protections`, {
    rule_name: 'main',
    enable_push: true,
    enable_status_check: true,
    status_check_contexts: [STATUS_NAME],
  })
}

/** A page of Gitea in a browser of its own, signed in as the developer. */
export async function openGitea(browser: Browser, gitea: GiteaServer, url: string) {
  const page = await (await browser.newContext({ ignoreHTTPSErrors: true })).newPage()
  await page.goto(`${gitea.front.url}/user/login`)
  await page.locator('#user_name').fill('developer')
  await page.locator('#password').fill(GITEA_PASSWORD)
  await page.keyboard.press('Enter')
  await page.waitForURL(`${gitea.front.url}/`)
  await page.goto(url)
  return page
}
