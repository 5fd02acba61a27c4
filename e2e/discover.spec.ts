import { expect } from '@playwright/test'
import { area } from '@/lib/engine/assessment/testing/artifacts'
import { after, afterReport, afterRun, makeArtifacts, makePlan } from '@/lib/engine/testing/make-plan'
import { restartSync } from '@/lib/server/repositories/request-sync'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { expectPhase, expectSaved, nextStep, startPlan } from './steps/plans'

test('a finding becomes a learning, which the next plan meets along with a conflict and the plan to resume', async ({
  page,
  db,
  workspace,
  shop,
  addPlan,
}) => {
  const { research } = makeArtifacts()
  const riskAreas = [area('infrastructure', { topic: 'Redis' })]
  const first = await addPlan(makePlan('define', { research: { ...research, patterns: [], riskAreas } }))
  await page.goto(first)

  await test.step('with no provider, a query is a link that can be refined', async () => {
    await page.getByRole('button', { name: 'Refine' }).click()
    await page.getByRole('menuitem', { name: 'Broaden' }).click()
    await expect(page.getByRole('link', { name: 'Open the search' })).toHaveAttribute('href', /q=Redis%20architecture$/)
  })

  await test.step('a pasted finding is saved', async () => {
    await page
      .getByRole('textbox', { name: 'External findings' })
      .fill('Flush on every write. https://example.test/aof')
    await page.getByRole('button', { name: 'Save a learning' }).click()
    const dialog = page.getByRole('dialog')
    await expect(dialog.getByLabel('Source')).toHaveValue('https://example.test/aof')
    await dialog.getByRole('button', { name: 'Save the learning' }).click()
    await expect(dialog.getByRole('alert')).toContainText('A title cannot be blank')
    await dialog.getByLabel('Title').fill('Flush the queue file')
    await dialog.getByRole('button', { name: 'Save the learning' }).click()
    await expect(page.getByRole('region', { name: 'Saved learnings' })).toContainText('Flush on every write.')
    await expectSaved(page)
  })

  await test.step('the next plan finds it all', async () => {
    const headCommit = await shop.commit({
      'docs/exports.md': '# Exports\n\nQueued exports are kept across a restart.\n',
      'docs/privacy.md': '# Privacy\n\nQueued exports must never be kept across a restart.\n',
    })
    await restartSync(db, shop.id)
    await expect.poll(() => db.repository.count({ where: { id: shop.id, headCommit } }), { timeout: 60_000 }).toBe(1)
    await startPlan(page, workspace, 'Keep queued exports when the server restarts', 'smart')
    await expect(page.getByRole('region', { name: 'Related learnings' })).toContainText('Flush the queue file')
    await expect(page.getByRole('region', { name: 'Requirements found' })).toContainText('contradict each other')
    await expectAccessible(page)
  })

  await test.step('the conflict is settled', async () => {
    await page.getByRole('button', { name: 'Settle…' }).click()
    await page.getByLabel('Which one holds').fill('Exports holds: the files are encrypted now.')
    await page.getByRole('dialog').getByRole('button', { name: 'Settle' }).click()
    await expect(page.getByRole('region', { name: 'Requirements found' })).toContainText('settled by Owner')
  })

  await test.step('the first plan is reviewed, then resumed', async () => {
    await page.getByRole('region', { name: 'Related plans' }).getByRole('button', { name: 'Review' }).click()
    await expect(page.getByRole('dialog')).toContainText('Queued exports are lost on a restart.')
    await page.getByRole('dialog').getByRole('button', { name: 'Resume' }).click()
    await page.getByRole('button', { name: 'Resume it here' }).click()
    await expect(page.getByRole('textbox', { name: 'Problem' })).toHaveValue('Queued exports are lost on a restart.')
    await page.goto(first)
    await expect(page.getByText('This plan is superseded')).toBeVisible()
  })
})

test('a stopped phase resumes from the last good one, where a request that is not software asks once', async ({
  page,
  addPlan,
}) => {
  let plan = afterRun(after(makePlan('discover'), { type: 'advance', from: 'discover' }))
  while (plan.drafting.research.jobId) {
    const { jobId } = plan.drafting.research
    plan = afterReport(plan, { type: 'draftFailed', kind: 'research', jobId, message: 'The host did not answer.' })
  }
  await page.goto(await addPlan(plan))
  await expect(page.getByText('The host did not answer. Groundplan tried again once, then stopped.')).toBeVisible()
  await page.getByRole('button', { name: 'Resume from Scope' }).click()
  await expectPhase(page, 'Scope')

  await page.getByLabel('Kind of request').selectOption('non-software')
  await page.getByRole('button', { name: 'Plan it anyway' }).click()
  await expect(page.getByText('This does not look like a software change')).toBeHidden()
  await nextStep(page).getByRole('button', { name: 'Continue to Research' }).click()
  await expect(page.getByRole('region', { name: 'Patterns' })).toBeVisible({ timeout: 60_000 })
})
