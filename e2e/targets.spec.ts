import { expect, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { PHONE, teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { expectPhase, gate, nextStep } from './steps/plans'

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true })
const upload =
  'export function uploadInvoice(invoice) {\n  // A failed invoice upload is not retried.\n  return send(invoice)\n}\n'

test('a plan for one package of a release branch is signed off by that package’s owner, and outlives the branch', async ({
  page,
  pageOf,
  team,
  workspace,
  connect,
}) => {
  const repository = await makeRepository({
    CODEOWNERS: '/apps/till/ @member\n/apps/web/ @shop/web\n',
    'apps/web/upload-invoice.ts': upload,
    'apps/till/upload.ts': upload,
  })
  await repository.git('branch', 'release/1')
  await repository.rename('apps/till/upload.ts', 'apps/till/sync.ts')
  const repositoryId = await connect(repository.dir)
  const target = button(page, /^Branch and folders/)

  await test.step('CODEOWNERS becomes a rule, and what matched nobody is named', async () => {
    await page.goto(paths.repository(workspace, repositoryId))
    const rules = page.getByRole('region', { name: 'Sign-off by path' })
    await expect(rules).toContainText('No member matches /apps/web/ (@shop/web).')
    await button(page, 'Start from it…').click()
    await expect(page.getByLabel('Member for @member')).toHaveValue(team.member.id)
    await expectAccessible(page)
    await button(page, 'Save 1 rule').click()
    await expect(button(page, 'Edit the rule for /apps/till/')).toBeVisible()
  })

  await test.step('the target is chosen from what is there, survives a reload and steers the draft', async () => {
    await page.goto(paths.newPlan(workspace))
    await target.click()
    await page.getByLabel('Target branch').selectOption('release/1')
    await page.getByLabel('Folders', { exact: true }).fill('apps/kiosk')
    await button(page, 'Save').click()
    await expect(page.getByRole('dialog')).toContainText('There is no folder apps/kiosk on release/1.')
    await page.getByLabel('Folders', { exact: true }).fill('til')
    await button(page, 'Add apps/till').click()
    await expectAccessible(page)
    await button(page, 'Save').click()
    await expect(target).toContainText('apps/till/')
    await page.reload()
    await expect(target).toContainText('release/1')
    await page.getByLabel('What do you want to change?').fill('Retry a failed invoice upload in uploadInvoice')
    await button(page, 'Start the plan').click()
    await expect(page.getByLabel(/^Path of file/).first()).toHaveValue('apps/till/upload.ts', { timeout: 60_000 })
  })

  await test.step('only the named member is asked', async () => {
    await button(page, 'Check and continue').click()
    await expect(nextStep(page)).toContainText('Waiting for the sign-off that this repository requires, from Member.')
    const phone = await pageOf(team.member, PHONE)
    await phone.goto(paths.inbox(workspace))
    await expect(phone.getByRole('list', { name: 'Sign-offs needed' })).toContainText('apps/till/upload.ts')
    await button(phone, 'Sign off').tap()
    await expectPhase(page, 'Tasks')
  })

  await test.step('a deleted branch is told, and another makes the checks due', async () => {
    await repository.git('branch', '-D', 'release/1')
    await target.click()
    await button(page, 'Fetch new branches').click()
    await expect(page.getByRole('dialog')).toContainText('release/1 is no longer in the repository.')
    await button(page, 'Cancel').click()
    await button(page, 'Choose another branch').click()
    await page.getByLabel('Target branch').selectOption('main')
    await button(page, 'Save').dblclick()
    await expect(gate(page, 'Final')).toHaveAccessibleName(/Out of date/)
    await expect(button(page, 'Choose another branch')).toHaveCount(0)
    await expect(target).toContainText('main')
  })
  await repository.dispose()
})
