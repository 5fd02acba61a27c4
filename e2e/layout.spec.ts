import { expect, type Locator } from '@playwright/test'
import { carryOn, newSurvey } from '@/lib/engine/interview/testing/survey'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { after, afterEdit, makePlan } from '@/lib/engine/testing/make-plan'
import { teamTest as test } from './harness/team-test'
import { nextStep } from './steps/plans'

const WHOLE = { ratio: 0.99 }

async function expectApart(left: Locator, right: Locator) {
  const [a, b] = [await left.boundingBox(), await right.boundingBox()]
  expect(a.x + a.width).toBeLessThanOrEqual(b.x + 0.5)
}

test('nothing that is needed is covered, cut off or scrolled away', async ({ page, addPlan }) => {
  await test.step('the steps and the checks fit, even with their longest words', async () => {
    await page.goto(await addPlan(afterEdit(makePlan(), 'scope.problem', 'Exports vanish.')))
    const links = page.getByRole('navigation', { name: 'Steps' }).getByRole('link')
    for (const width of [1280, 390]) {
      await page.setViewportSize({ width, height: 620 })
      for (const link of await links.all()) await expect(link).toBeInViewport(WHOLE)
      await expectApart(links.nth(7), links.nth(8))
    }
  })

  await test.step('a toast leaves the main button free, and a comment box shows its own', async () => {
    const sliced = slicedPlan()
    const done = sliced.tasks.reduce(
      (plan, { id }) => after(plan, { type: 'setTaskStatus', taskId: id, status: 'completed' }),
      sliced,
    )
    const url = await addPlan({ ...done, key: '2027-01-04-002' })
    await page.setViewportSize({ width: 1280, height: 620 })
    await page.goto(`${url}/design`)
    await nextStep(page).getByRole('link', { name: 'Go to the tasks' }).click()
    await page.getByRole('button', { name: 'Look for commits' }).click()
    await expect(page.getByText('New commits will show here')).toBeVisible()
    await nextStep(page).getByRole('button', { name: 'Mark as done' }).click({ trial: true, timeout: 3_000 })
    await page.getByRole('button', { name: 'Comment on T02' }).click()
    await page.getByRole('textbox', { name: 'Add a comment' }).fill('One\nTwo\nThree')
    await expect(page.getByRole('button', { name: 'Comment', exact: true })).toBeInViewport(WHOLE)
  })

  await test.step('on a small phone the interview keeps its question in sight, and shows no checks', async () => {
    await page.setViewportSize({ width: 320, height: 480 })
    await page.goto(`${await addPlan({ ...carryOn(newSurvey(), 'backend'), key: '2027-01-04-003' })}/interview`)
    const question = page.getByRole('region', { name: 'Current question' }).getByRole('heading')
    await page.getByLabel('Your answer').fill('I don’t know')
    await page.getByRole('button', { name: 'Ask a teammate' }).scrollIntoViewIfNeeded()
    await expect(question).toBeInViewport(WHOLE)
    await page.getByRole('button', { name: 'Save answer' }).click()
    await expect(question).toContainText('Not sure about')
    await expect(question).toBeInViewport(WHOLE)
    await expect(page.getByRole('navigation', { name: 'Steps' })).toBeHidden()
  })
})
