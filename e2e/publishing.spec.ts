import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { EXPORT_PROBLEM, makeShop } from '@/lib/grounding/testing/shop'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { expectPhase, startPlan } from './steps/plans'

const LARGE_CHANGE = [
  `${EXPORT_PROBLEM}.`,
  'Store each failed invoice export in a new database table, with a migration.',
  'The export worker should retry it three times.',
  'Only an admin with a valid session token may retry an export through the API route.',
].join(' ')

test('a large change goes through every checkpoint to a branch on a git server, and a tick and an edit come back', async ({
  page,
  workspace,
  db,
  https,
  connect,
}) => {
  test.slow()
  const origin = await makeShop()
  const id = await connect(origin.dir)
  await db.repository.update({ where: { id }, data: { kind: 'https', location: https.serve(id, origin.dir) } })
  const main = await origin.head()
  const drawer = page.getByRole('dialog', { name: 'Publish' })
  const button = (name: string) => page.getByRole('button', { name, exact: true })

  await test.step('detailed pauses after each of the four gates', async () => {
    await startPlan(page, workspace, LARGE_CHANGE, 'detailed')
    await expect(button('Add them')).toBeHidden()
    for (const phase of ['Research', 'Design', 'Plan', 'Tasks']) {
      const onward = { name: `Continue to ${phase}` }
      await page.getByRole('region', { name: 'Next step' }).getByRole('button', onward).click()
      await expect(page.getByRole('button', { name: /^Audit the draft/ })).toBeVisible({ timeout: 60_000 })
      await page.getByRole('button', onward).click()
      await expectPhase(page, phase)
    }
    await button('Yes, create the tasks').click()
    await expect(page.getByRole('checkbox', { name: /^T03/ })).toBeVisible()
  })
  const { key } = await db.plan.findFirstOrThrow({ where: { repositoryId: id } })
  const [branch, checklist] = [`groundplan/${key}`, `docs/tasks/${key}/index.md`]

  await test.step('a push that the server refuses says why, and goes through once it is allowed', async () => {
    await button('Publish').click()
    await button('Add them').click()
    await expect(button('Add them')).toBeHidden()
    await drawer.getByRole('button', { name: 'Publish', exact: true }).click()
    await expect(drawer.getByRole('alert')).toContainText('may not push', { timeout: 60_000 })
    await origin.git('config', 'http.receivepack', 'true')
    await drawer.getByRole('button', { name: 'Publish', exact: true }).click()
    await expect(drawer.getByText('The branch has everything')).toBeVisible({ timeout: 60_000 })
    await expect(drawer).toContainText(`Published at ${(await origin.git('rev-parse', branch)).slice(0, 7)}`)
    expect(await origin.git('rev-parse', 'main', `${branch}^`)).toBe(`${main}\n${main}`)
    expect((await origin.git('diff', '--name-only', main, branch)).split('\n')).toEqual(
      expect.arrayContaining([checklist, 'docs/plans/index.md', 'docs/learn/index.md']),
    )
  })

  await test.step('a tick is taken, and an edit is proposed in the drawer and the inbox', async () => {
    await origin.switchTo(branch)
    const scope = `docs/plans/.scope/${key}-scope.md`
    const read = (file: string) => readFile(path.join(origin.dir, file), 'utf8')
    await origin.commit({
      [checklist]: (await read(checklist)).replace('[ ] T01', '[x] T01'),
      [scope]: (await read(scope)).replace('## Success Criteria\n\n', '$&- No invoice is sent twice\n'),
    })
    await origin.switchTo('main')
    await button('Fetch now').click()
    const proposal = drawer.getByRole('article', { name: 'Success Criteria' })
    await expect(proposal).toContainText('No invoice is sent twice', { timeout: 60_000 })
    await expectAccessible(page)
    await page.goto(paths.inbox(workspace))
    const item = page.getByRole('article', { name: /^Repository edit for/ })
    await expect(item).toContainText('found 1 proposal')
    await item.getByRole('button', { name: 'Accept' }).click()
    await expect(item).toBeHidden()
    await page.goto(`${paths.plan(workspace, key)}?publish=1`)
    await expect(drawer.getByRole('region', { name: 'Not published yet' })).toContainText(`${key}-input.md`)
    await page.keyboard.press('Escape')
    await expect(page.getByRole('checkbox', { name: /^T01/ })).toBeChecked()
    await expect(button('Unpublished changes')).toBeVisible()
  })
  await origin.dispose()
})

test('an admin sets the committer, and signs Gitea’s token with the signing key', async ({
  page,
  workspace,
  connect,
}) => {
  const origin = await makeShop()
  await page.goto(`${paths.settings(workspace, 'repositories')}/${await connect(origin.dir)}`)
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  await expect(page.getByText(/^ssh-ed25519 /)).toBeVisible()
  await button('Change committer').click()
  await page.getByLabel('Email address').fill('plans')
  await button('Save').click()
  await expect(page.getByText('That is not an email address')).toBeVisible()
  await page.getByLabel('Email address').fill('plans@example.test')
  await button('Save').click()
  await expect(page.getByText('Groundplan <plans@example.test>')).toBeVisible()
  await button('Verify on Gitea').click()
  await page.getByLabel('Gitea’s token').fill('a'.repeat(64))
  await button('Sign the token').click()
  await expect(page.getByRole('textbox', { name: 'Signature' })).toHaveValue(/^-----BEGIN SSH SIGNATURE-----/)
  await expectAccessible(page)
  await origin.dispose()
})
