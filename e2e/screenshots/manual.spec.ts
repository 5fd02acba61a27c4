import { expect } from '@playwright/test'
import { giteaHost } from '@/lib/server/hosts/testing/gitea-host'
import { checkOut, push } from '@/lib/server/hosts/testing/test-host'
import { invite, join, makeOwner } from '../steps/accounts'
import { connectFromGitea, openGitea, requireStatus } from '../steps/gitea'
import { connectFolder, repositoryCard } from '../steps/repositories'
import {
  button,
  doTheTask,
  draftThePlan,
  passTheChecks,
  removeTheStrayFile,
  shoot,
  SLOW,
  test,
  TICKET,
} from './example'

const NAME = 'bike-rental'

test('the README shows the demo', async ({ page, demo }) => {
  await page.goto(/\n {2}(http\S+)/.exec(demo.output)![1]!)
  const blocked = page.getByRole('region', { name: /^Planning/ }).getByRole('link', { name: 'two reservations' })
  await expect(blocked).toBeVisible()
  await expect(page.getByRole('link', { name: /^Inbox.*\d/ })).toBeVisible()
  await shoot(page, 'board')
  await blocked.click()
  await expect(page.getByRole('button', { name: /^Use/ }).first()).toBeVisible()
  await shoot(page, 'check')
})

test('the worked example goes through on Gitea', async ({ page, browser, product, gitea, work }) => {
  const host = await giteaHost(gitea, work, NAME)
  const workspace = await makeOwner(page, product.setupLink)
  const teammate = await join(browser, await invite(page, workspace))
  await connectFromGitea(page, workspace, host, NAME)
  await repositoryCard(page, NAME).getByRole('link', { name: 'Settings' }).click()
  await button(page, 'Connect the code host').click()
  await page.getByRole('radio', { name: 'Gitea or Forgejo' }).click()
  await button(page, 'Connect').click()
  await page.getByLabel('Post to Gitea').getByText('On').click()
  await page.getByLabel('Sign-off', { exact: true }).selectOption('Always')
  await requireStatus(gitea, host)

  const [title = '', ...text] = TICKET.split('\n')
  const issue = await host.openIssue(title, text.join('\n').trim())
  const key = await draftThePlan(page, workspace, `#${issue.number}`)
  await shoot(page, 'design')
  await passTheChecks(page)
  await teammate.getByRole('link', { name: /^Inbox/ }).click()
  await button(teammate, 'Sign off').click()
  await button(page, 'Yes, create the tasks').click()
  await button(page, 'Publish').click()
  await button(page, 'Publish and open a draft pull request').click()
  await expect(page.getByRole('dialog').getByText('#2 draft')).toBeVisible(SLOW)
  await page.keyboard.press('Escape')

  const branch = `groundplan/${key}`
  const pullRequests = page.getByRole('list', { name: 'Pull requests' })
  await checkOut(host, branch)
  await doTheTask(work, key)
  await push(host, branch)
  await button(page, 'Look for commits').click()
  await expect(pullRequests).toContainText(/Differs from the plan.*notes\.txt/, SLOW)
  await expect(page.getByText('1 of 1 with a commit')).toBeVisible()
  await shoot(page, 'outside')
  await expect.poll(() => host.comments(2), SLOW).toEqual([expect.stringContaining('notes.txt')])
  const onGitea = await openGitea(browser, gitea, `${host.url}/pulls/2`)
  await onGitea
    .locator('.timeline-item.comment > .content', { hasText: 'does not match its plan' })
    .screenshot({ path: 'docs/images/comment.png' })

  await removeTheStrayFile(work)
  await push(host, branch)
  await button(page, 'Look for commits').click()
  await expect(pullRequests).toContainText('Matches the plan', SLOW)
  await host.editPull(2, { title })
  await host.merge(2, 'squash')
  await expect(page.getByText('All of its work is merged.')).toBeVisible(SLOW)
  await shoot(page, 'done')
})

test('the worked example goes through with no host and no teammate', async ({ page, product, work }) => {
  const workspace = await makeOwner(page, product.setupLink)
  await connectFolder(page, workspace, work.dir, NAME)
  await repositoryCard(page, NAME).getByRole('link', { name: 'Settings' }).click()
  await page.getByLabel('Sign-off', { exact: true }).selectOption('Always')

  const key = await draftThePlan(page, workspace, TICKET)
  await passTheChecks(page)
  await page.getByRole('link', { name: /^Inbox/ }).click()
  await button(page, 'Sign off my own plan').click()
  await page.goBack()
  await button(page, 'Yes, create the tasks').click()
  await button(page, 'Publish').click()
  await page.getByRole('dialog').getByRole('button', { name: 'Publish', exact: true }).click()
  await expect(page.getByText('Published at')).toBeVisible(SLOW)
  await page.keyboard.press('Escape')

  await work.switchTo(`groundplan/${key}`)
  await doTheTask(work, key)
  await button(page, 'Look for commits').click()
  await page.getByText('1 commit changed files outside the plan').click(SLOW)
  await expect(button(page, 'Accept into the plan: notes.txt')).toBeVisible()
  await removeTheStrayFile(work)

  await page.getByRole('checkbox', { name: /^T01/ }).click()
  await work.switchTo('main')
  await work.git('merge', `groundplan/${key}`)
  await button(page, 'Look for commits').click()
  await expect(page.getByText('All of its work is merged.')).toBeVisible(SLOW)
})
