import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { unit } from './steps/plans'

test('a quick plan admits to a guess, and starts from a past change instead', async ({ page, workspace, connect }) => {
  const repository = await makeRepository({ 'src/cart.ts': 'export const cart = []\n', 'exports.json': '[]\n' })
  const commits = []
  for (const name of ['body-limit', 'cors', 'request-id']) {
    const files = {
      [`src/plugins/${name}/index.ts`]: `export const run = '${name}'\n`,
      'exports.json': `["${name}"]\n`,
    }
    commits.push(await repository.commit(files, `Add the ${name} plugin`))
  }
  await connect(repository.dir)
  const start = async (request: string) => {
    await page.goto(paths.newPlan(workspace))
    await page.getByLabel('What do you want to change?').fill(request)
    await page.getByText('Plan another way').click()
    await page.getByRole('radio', { name: 'Quick' }).click()
    await page.getByRole('button', { name: 'Start the plan' }).click()
    await expect(unit(page, 'U1')).toBeVisible({ timeout: 60_000 })
  }
  const past = page.getByRole('region', { name: 'Past changes like this one' })
  const guess = page.getByText('These files are a guess')

  await test.step('a request that matches nothing is a guess, until a commit is named', async () => {
    await start('Add a telescope filter')
    await expect(guess).toBeVisible()
    await past.getByLabel('A commit to start from').fill('abcdef12')
    await page.keyboard.press('Enter')
    await expect(past.getByRole('alert')).toContainText('no commit “abcdef12”')
    await past.getByLabel('A commit to start from').fill(commits[1].slice(0, 8))
    await page.keyboard.press('Enter')
    await past.getByRole('button', { name: 'Use the new draft' }).click()
    await expect(page.getByLabel('Path of file 1')).toHaveValue('src/plugins/telescope-filter/index.ts')
    await expect(guess).toBeHidden()
  })

  await test.step('the past changes of its kind are listed, and one is followed', async () => {
    await start('Add a rate limit plugin')
    await expect(page.getByLabel('Path of file 1')).toHaveValue('src/plugins/rate-limit/index.ts')
    await expect(guess).toBeHidden()
    await expectAccessible(page)
    const cors = past.getByRole('listitem').filter({ hasText: 'Add the cors plugin' })
    await cors.getByRole('button', { name: 'Start from this change' }).click()
    await past.getByRole('button', { name: 'Use the new draft' }).click()
    await expect(cors).toContainText('Followed')
  })
  await repository.dispose()
})
