import { expect, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { pathsOfTask } from '@/lib/engine/tasks/rounds'
import { EXPORT_PROBLEM, makeShop } from '@/lib/grounding/testing/shop'
import { giteaHost } from '@/lib/server/hosts/testing/gitea-host'
import type { GiteaServer } from '@/lib/server/hosts/testing/gitea-server'
import { checkOut, git, push } from '@/lib/server/hosts/testing/test-host'
import { loadPlanByKey } from '@/lib/server/plans/load-plan'
import { giteaFixture } from '../harness/hosts'
import { PHONE, teamTest } from '../harness/team-test'
import { expectAccessible } from '../steps/accessibility'
import { connectFromGitea, openGitea, requireStatus } from '../steps/gitea'
import { continueTo, nextStep } from '../steps/plans'

const test = teamTest.extend<{ gitea: GiteaServer }>({ gitea: giteaFixture })

const SLOW = { timeout: 60_000 }
const ISSUE = `A failed invoice export is lost, as @developer saw.

Acceptance criteria:
- A failed invoice export is retried from the export queue
- An invoice export that failed three times stays failed, and tells @team`

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
void (process.env.SHOTS && (await page.screenshot({ path: `${process.env.SHOTS}/${name}.png`, fullPage: true })))

test('an issue becomes a plan, a pull request that is mended and squashed, and a revert', async ({
  page,
  pageOf,
  browser,
  db,
  team,
  workspace,
  gitea,
}) => {
  test.setTimeout(600_000)
  const work = await makeShop()
  const host = await giteaHost(gitea, work, 'shop')
  const asOwner = (route: string, body: object) => gitea.api('team', 'POST', host.route + route, body)
  const issue = await host.openIssue(EXPORT_PROBLEM, ISSUE)
  const pullRequests = page.getByRole('list', { name: 'Pull requests' })

  await test.step('an admin connects the repository, its host and its webhook', async () => {
    await connectFromGitea(page, workspace, host, 'shop')
    const { id } = await db.repository.findFirstOrThrow({ where: { workspaceId: team.workspace.id } })
    await db.repository.update({ where: { id }, data: { gatePolicy: { signOff: 'always' } } })
    await page.goto(paths.repository(workspace, id))
    await button(page, 'Connect the code host').click()
    await expect(page.getByLabel('The repository’s page')).toHaveValue(host.url)
    await button(page, 'Connect').click()
    await expect(page.getByRole('dialog')).toContainText('Check the address and the kind of host')
    await page.getByRole('radio', { name: 'Gitea or Forgejo' }).click()
    await expectAccessible(page)
    await button(page, 'Connect').click()
    await expect(page.getByText('This repository is private, so everyone who has access')).toBeVisible()
    await page.getByLabel('Post to Gitea').getByText('On').click()
    await expect(page.getByText('A branch rule can require the status “groundplan”')).toBeVisible()
    await expectAccessible(page)
    const settings = await page.request.get('/api/read/repositorySettings', {
      params: { input: JSON.stringify({ repositoryId: id }) },
    })
    const { url, secret } = (await settings.json()).webhook
    const events = ['push', 'pull_request', 'pull_request_sync', 'status']
    await asOwner('/hooks', { type: 'gitea', active: true, events, config: { url, secret, content_type: 'json' } })
    await requireStatus(gitea, host)
  })

  await test.step('the issue’s number starts a plan, and each links to the other', async () => {
    await page.goto(paths.newPlan(workspace))
    await page.getByLabel('What do you want to change?').fill(`#${issue.number}`)
    await expect(page.getByText('A failed invoice export is lost')).toBeVisible()
    await page.getByText('Plan another way').click()
    await page.getByLabel('Pausing').selectOption('autopilot')
    await button(page, 'Start the plan').click()
    await expect(page.getByRole('link', { name: `Ticket #${issue.number}` })).toHaveAttribute('href', issue.url, SLOW)
    await expect.poll(() => host.comments(issue.number), SLOW).toEqual([expect.stringContaining(page.url())])
  })
  const planUrl = page.url()
  const key = planUrl.split('/').at(-1)!
  const branch = `groundplan/${key}`
  const status = async () =>
    (await host.statuses(await git(work.dir, 'ls-remote', host.remote, branch).then((line) => line.slice(0, 40)))).at(
      -1,
    )

  await test.step('its draft pull request waits until a teammate has signed the plan off', async () => {
    await continueTo(page, 'Research', 'Design', 'Plan')
    await button(page, 'Continue to Tasks').click()
    await expect(nextStep(page)).toContainText('sign-off', SLOW)
    await page.goto(`${planUrl}?publish=1`)
    await expect(button(page, 'Publish and open a draft pull request')).toBeVisible()
    await button(page, 'Publish and open a draft pull request').dblclick()
    await expect(page.getByRole('dialog').getByText('#2 draft')).toBeVisible(SLOW)
    await expect.poll(status, SLOW).toBe(`pending: The plan ${key} waits for its sign-off.`)
    const member = await pageOf(team.member)
    await member.goto(paths.inbox(workspace))
    await button(member, 'Sign off').click()
    await expect.poll(status, SLOW).toMatch(/^success: The plan is approved/)
    await page.goto(planUrl)
    await button(page, 'Yes, create the tasks').click()
    await expect(page.getByRole('checkbox', { name: /^T01/ })).toBeVisible()
  })
  const merge = () => host.asDeveloper('POST', '/pulls/2/merge', { Do: 'squash', delete_branch_after_merge: true })

  await test.step('a stray file fails the status, and the branch rule refuses the merge', async () => {
    const { tasks } = (await loadPlanByKey(db, team.workspace.id, key))!.plan
    await checkOut(host, branch)
    for (const task of tasks)
      await work.commit(
        Object.fromEntries(pathsOfTask(task).map((path) => [path, `// ${task.title}\n`])),
        'Retry exports',
      )
    await work.commit({ 'scratch/@team.log': 'left by mistake' }, 'Tidy up')
    await push(host, branch)
    await host.editPull(2, { title: `Retry failed exports (${key})` })
    await host.reportCi(await work.head(), 'success')
    await expect(pullRequests).toContainText(/#2 open.*CI passed.*Differs from the plan.*scratch\/@team\.log/, SLOW)
    await expect.poll(status, SLOW).toBe('failure: It changes 1 file outside the plan.')
    // For a moment after a push, Gitea only says to try later.
    await expect.poll(() => merge().catch(String), SLOW).toMatch(/status checks/i)
    await expectAccessible(page)
    const phone = await pageOf(team.viewer, PHONE)
    await phone.goto(paths.board(workspace))
    await expect(phone.getByRole('link', { name: new RegExp(key) }).last()).toContainText(/#2 open.*CI passed/)
  })

  await test.step('on Gitea, the summary and the one comment mention nobody', async () => {
    const onGitea = await openGitea(browser, gitea, `${host.url}/pulls/2`)
    const texts = onGitea.locator('.comment-body .markup:visible')
    await expect(texts).toHaveText([/tells @.team/, /does not match its plan[^]*scratch\/@team\.log/])
    await expect(texts.locator('a[href$="/team"], a[href$="/developer"]')).toHaveCount(0)
    await onGitea.context().close()
  })

  await test.step('once it is mended the status passes, and a squash ends the plan', async () => {
    await work.delete('scratch/@team.log')
    await push(host, branch)
    await expect(pullRequests).toContainText('Matches the plan', SLOW)
    await expect.poll(status, SLOW).toMatch(/^success: .* 2 of 2 tasks\.$/)
    await expect.poll(() => host.comments(2)).toEqual([expect.stringContaining('Merging completes it')])
    await host.merge(2, 'squash')
    await expect(page.getByText('All of its work is merged.')).toBeVisible(SLOW)
    await expect(pullRequests).toContainText('#2 merged')
    await expect(page.getByRole('region', { name: 'Planned and actual' })).toContainText(
      /(\d+) of \1 planned files changed\./,
    )
  })

  await test.step('a revert reopens the plan and its tasks', async () => {
    await checkOut(host, 'main')
    await git(work.dir, 'revert', '--no-edit', 'HEAD')
    await push(host, 'main')
    await expect(page.getByText('The merged work of tasks T01 and T02 was reverted')).toBeVisible(SLOW)
    await expect(page.getByRole('checkbox', { name: /^T0/, checked: true })).toHaveCount(0)
    await expect(page.getByRole('checkbox', { name: /^T01/ })).toBeEnabled()
  })
  await work.dispose()
})
