import { expect } from '@playwright/test'
import { SALON, SALON_FILES, SALON_REQUEST } from '@/lib/drafting/engineering/testing/salon'
import { surveyed } from '@/lib/drafting/engineering/testing/surveyed'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { artifact, nextStep, unit } from './steps/plans'

test('a surveyed product is designed from its approved decisions, one draft at a time', async ({
  page,
  connect,
  addPlan,
}) => {
  test.slow()
  const repository = await makeRepository(SALON_FILES)
  const at = { gitDir: repository.dir, indexDir: repository.indexDir, commit: await repository.head() }
  const plan = await surveyed(SALON_REQUEST, await openSnapshot(at), SALON)
  const address = await addPlan({ ...plan, mode: 'autopilot' }, await connect(repository.dir, 'chair'))

  await page.goto(`${address}/engineering`)
  for (const name of ['Back end', 'Data store', 'Text messages']) {
    const decision = page.getByRole('article', { name: new RegExp(`^DEC-\\d+ ${name}`) })
    await decision.getByRole('button', { name: 'Approve' }).click()
    await expect(decision.getByRole('button', { name: 'Reopen' })).toBeVisible()
  }
  await nextStep(page)
    .getByRole('button', { name: /^Continue/ })
    .click()
  await expect(artifact(page, 'Research').getByRole('region', { name: 'Risk' })).toBeVisible({ timeout: 60_000 })
  await nextStep(page)
    .getByRole('button', { name: /^Continue/ })
    .click()
  await expect(unit(page, 'U1')).toBeVisible({ timeout: 60_000 })

  await test.step('engineering mode leads back to the draft, and passes no gate', async () => {
    await page.goto(`${address}/engineering`)
    await expect(nextStep(page).getByRole('button')).toHaveCount(0)
    await nextStep(page).getByRole('link', { name: 'Open the Design' }).click()
  })

  await expect(artifact(page, 'Design')).toContainText('U3 creates lib/sms.ts')
  await expect(page.getByRole('region', { name: 'Complexity' })).toContainText('PostgreSQL and Twilio')
  await expectAccessible(page)
  for (const following of [artifact(page, 'Plan'), page.getByRole('button', { name: 'Yes, create the tasks' })]) {
    await nextStep(page)
      .getByRole('button', { name: /^Continue/ })
      .click()
    await expect(following).toBeVisible({ timeout: 60_000 })
  }
  await page.getByRole('button', { name: 'Yes, create the tasks' }).click()
  await page
    .getByRole('listitem')
    .getByText(/Twilio/)
    .first()
    .click()
  await expect(page.getByRole('dialog')).toContainText('lib/sms.test.ts')
  await expect(page.getByRole('dialog')).toContainText(/DEC-\d+: Send text messages through a delivery service/)
  await repository.dispose()
})
