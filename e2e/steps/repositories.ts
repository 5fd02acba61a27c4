import { expect, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'

/** The card of a repository on the settings page. */
export function repositoryCard(page: Page, name: string) {
  return page.getByRole('article', { name, exact: true })
}

/** As an admin, connects a folder's default branch and waits until it is indexed. Ends on the list of repositories. */
export async function connectFolder(page: Page, workspace: string, folder: string, name = 'shop') {
  await page.goto(`${paths.settings(workspace, 'repositories')}/connect`)
  // The field is enabled once the page can respond.
  await page.getByLabel('Repository URL or folder').fill(folder)
  await page.getByRole('button', { name: 'Find branches' }).click()
  await page.getByLabel('Name', { exact: true }).fill(name)
  await page.getByRole('button', { name: /^Connect( it empty)?$/ }).click()
  await expect(repositoryCard(page, name).getByText('Ready', { exact: true })).toBeVisible({ timeout: 60_000 })
}

/** As a member, fetches and waits until `commit` is the head. Ends on the list of repositories. */
export async function fetchUpTo(page: Page, workspace: string, commit: string, name = 'shop') {
  await page.goto(paths.settings(workspace, 'repositories'))
  const card = repositoryCard(page, name)
  await card.getByRole('button', { name: 'Fetch again' }).click()
  await expect(card.getByText(commit.slice(0, 7))).toBeVisible({ timeout: 60_000 })
}
