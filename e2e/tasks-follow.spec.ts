import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { criteria, files } from '@/lib/engine/tasks/testing/arbitrary-units'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { makeShop } from '@/lib/grounding/testing/shop'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { expectPhase, expectSaved, nextStep, openPhase, unit } from './steps/plans'

const button = (scope, name) => scope.getByRole('button', { name, exact: true })
const tick = (page, label) => page.getByRole('checkbox', { name: new RegExp(`^${label} `) })
const row = (page, label) => page.getByRole('listitem').filter({ has: tick(page, label) })

async function unfolded(page, label) {
  const card = unit(page, label)
  await expect(card).toBeVisible()
  if (await button(card, `Unfold ${label}`).isVisible()) await button(card, `Unfold ${label}`).click()
  return card
}

test('an open task follows its unit as a teammate edits it, and only a new criterion waits', async ({
  page,
  pageOf,
  team,
  addPlan,
}) => {
  const url = await addPlan(slicedPlan([makeUnit(1, { files: files('src/nowhere/ghost.ts') }), makeUnit(2)]))
  const member = await pageOf(team.member)
  await Promise.all([page.goto(url), member.goto(url)])
  await tick(member, 'T01').check()
  await expect(page.getByText('1 of 2 ticked')).toBeVisible()
  await row(member, 'T01').getByText('Export step 1').click()
  const drawer = member.getByRole('dialog')
  await expect(drawer).toContainText('src/nowhere/ghost.test.ts')

  await openPhase(page, 'Design')
  const first = await unfolded(page, 'U1')
  await first.getByLabel(/^Path of/).fill('src/export/queue.ts')
  await expect(drawer).toContainText('src/export/queue.test.ts')
  await expect(drawer).not.toContainText('ghost')
  await member.keyboard.press('Escape')

  await button(page, 'Remove U2').click()
  await expect(member.getByText('1 of 1 ticked')).toBeVisible()
  await expect(member.getByText('1 retired task')).toBeVisible()
  await expect(button(member, 'Update tasks')).toHaveCount(0)

  await button(first, 'Add criterion').click()
  await page.keyboard.type('A failed export is retried')
  await expect(member.getByRole('list', { name: 'Tasks to add' })).toHaveText(/^T03.*a failed export is retried$/)
  await expect(member.getByText('1 of 1 ticked')).toBeVisible()
  await expectAccessible(member)
})

test('tasks that share a new file wait for the first, and the repository can let them share its test file', async ({
  page,
  workspace,
  shop,
  addPlan,
}) => {
  const shared = makeUnit(1, {
    files: files('create src/export/cap.ts'),
    criteria: criteria('A large export is refused', 'The refusal names the limit'),
  })
  const url = await addPlan(makePlan('complete', { design: makeDesign([shared]) }))
  await page.goto(`${paths.settings(workspace, 'repositories')}/${shop.id}`)
  await Promise.all([
    page.waitForResponse((response) => response.request().method() === 'POST'),
    page.getByRole('radio', { name: 'One a unit' }).click(),
  ])
  await page.reload()
  await expect(page.getByRole('radio', { name: 'One a unit' })).toBeChecked()

  await page.goto(url)
  await button(page, 'Yes, create the tasks').click()
  await expect(row(page, 'T02')).toContainText('After T01')
  await row(page, 'T02').getByText('Ensure the refusal names the limit').click()
  const drawer = page.getByRole('dialog')
  await expect(drawer).toContainText('one test named “The refusal names the limit” in src/export/cap.test.ts')
  await expect(drawer).toContainText('modify src/export/cap.ts')
})

test('in an imported plan, a path mended by hand reaches its task, nothing offers a split, and the risk is not low', async ({
  page,
  workspace,
  connect,
}) => {
  test.slow()
  const origin = await makeShop()
  await connect(origin.dir)
  const added = ['a', 'b', 'c', 'd', 'e', 'f'].map((name, at) => `- [ ] T00${at + 2} Create src/export/${name}.ts`)
  await page.goto(paths.import(workspace))
  await page
    .getByLabel('Paste a plan')
    .fill(
      ['# Tasks: Retry failed exports', '## Phase 1: Setup', '- [ ] T001 Update src/export/rerty.ts', ...added].join(
        '\n',
      ),
    )
  await button(page, 'Check the plan').click()
  await button(page, 'Add to the board').click({ timeout: 60_000 })
  await expect(button(page, 'Use src/export/retry.ts').first()).toBeVisible({ timeout: 60_000 })
  await expect(page.getByText('Medium risk').first()).toBeVisible()

  const card = await unfolded(page, 'U1')
  await expect(button(page, 'Split it')).toHaveCount(0)
  await card
    .getByLabel(/^Path of/)
    .first()
    .fill('src/export/retry.ts')
  await expect(card.getByText('Update src/export/retry.ts')).toBeVisible()
  await expectSaved(page)
  await button(nextStep(page), 'Check and continue to Tasks').click()
  await expectPhase(page, 'Tasks')
  await row(page, 'T001').getByText('Update src/export/retry.ts').click()
  await expect(page.getByRole('dialog')).toContainText('modify src/export/retry.ts')
  await expect(page.getByRole('dialog')).not.toContainText('rerty')
  await origin.dispose()
})
