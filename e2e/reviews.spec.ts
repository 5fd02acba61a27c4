import { expect, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { after, makePlan } from '@/lib/engine/testing/make-plan'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { PHONE, teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { continueTo, expectPhase, expectSaved, gate, nextStep, openPhase, startPlan, unit } from './steps/plans'

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const verdicts = (page: Page) => nextStep(page).getByRole('list', { name: 'Verdicts' })

async function type(page: Page, field: ReturnType<Page['getByLabel']>, text: string) {
  await field.fill(text)
  await field.blur()
  await expectSaved(page)
}

test('a checkpoint is audited, reviewed by a teammate, retried, aborted and passed', async ({
  page,
  pageOf,
  team,
  workspace,
  shop: _shop,
}) => {
  const criterion = page.getByRole('textbox', { name: 'criterion 1', exact: true })
  const audit = page.getByRole('region', { name: 'Audit of the Scope' })
  const pause = async () => {
    await button(page, 'Continue to Research').click()
    await expect(nextStep(page)).toContainText('Paused for a closer look')
  }
  await startPlan(page, workspace, EXPORT_PROBLEM, 'detailed')
  await type(page, criterion, 'The export is fast')
  await pause()

  await test.step('A opens the audit, whose finding leads to its field and goes once mended', async () => {
    await page.keyboard.press('a')
    await expect(audit).toContainText('No test can decide “fast”')
    await expectAccessible(page)
    await audit.getByRole('button', { name: /Vague criterion/ }).click()
    await expect(criterion).toBeFocused()
    await page.keyboard.press('End')
    await page.keyboard.type(': a page in 2 seconds, capped')
    await expect(audit).toContainText('No vague criterion')
    await criterion.blur()
    await expectSaved(page)
    await expectPhase(page, 'Scope')
  })

  await test.step('P asks a teammate, who answers in the inbox', async () => {
    await page.keyboard.press('p')
    await expect(page.getByRole('checkbox')).toHaveCount(2)
    await page.getByRole('checkbox', { name: 'Member' }).check()
    await page.getByLabel('What should they look at?').fill('Is the limit right?')
    await button(page, 'Send the request').click()
    await expect(verdicts(page)).toHaveText('Waiting for Member')
    const member = await pageOf(team.member)
    await member.goto(paths.inbox(workspace))
    await expect(member.getByText('Is the limit right?')).toBeVisible()
    await button(member, 'Ask for changes').click()
    await expect(member.getByText('Say what should change.')).toBeVisible()
    await member.getByLabel('Note').fill('Make it 1 second.')
    await button(member, 'Ask for changes').click()
    await expect(verdicts(page)).toHaveText('Member asked for changes')

    await type(page, criterion, 'The export gives a page in 1 second')
    await expect(verdicts(page)).toHaveText('Member asked for changes (out of date)')
    await expect(page.getByRole('status').filter({ hasText: 'Make it 1 second.' })).toBeVisible()
    await member.goto(`${page.url()}?review=1`)
    await expect(member.getByRole('dialog')).toContainText('Out of date. The Scope changed afterwards.')
    await expectAccessible(member)
    await member.getByRole('link', { name: 'Since I last reviewed' }).click()
    await expect(member.getByRole('group', { name: 'Scope' })).toContainText('Success criteria')
    await member.getByRole('button', { name: /^Reviews/ }).click()
    await button(member, 'Approve').click()
    await expect(verdicts(page)).toHaveText('Member approved')
  })

  await test.step('Edit and check again runs the gate again, Abort keeps the plan, and C moves on', async () => {
    await button(page, 'Edit and check again').click()
    await expect(page.getByRole('textbox', { name: 'Problem' })).toBeFocused()
    await expect(gate(page, 'Scope')).toHaveAccessibleName(/Reset/)
    await pause()
    await button(page, 'Abandon').click()
    await page.getByLabel('Reason').fill('Not this quarter.')
    await button(page, 'Abandon the plan').click()
    await expect(page.getByRole('status').filter({ hasText: 'This plan is abandoned' })).toContainText(
      'Not this quarter.',
    )
    await button(page, 'Reopen').click()
    await expect(verdicts(page)).toHaveText('Member approved')
    await page.keyboard.press('c')
    await expectPhase(page, 'Research')
  })
})

test('a required sign-off stops autopilot, is given on a phone, and is void after an edit', async ({
  page,
  pageOf,
  team,
  workspace,
  shop,
}) => {
  await page.goto(`${paths.settings(workspace, 'repositories')}/${shop.id}`)
  await Promise.all([
    page.waitForResponse((response) => response.request().method() === 'POST'),
    page.getByLabel('Sign-off', { exact: true }).selectOption('always'),
  ])
  await startPlan(page, workspace, EXPORT_PROBLEM)
  await continueTo(page, 'Research', 'Design', 'Plan')
  await button(page, 'Continue to Tasks').click()
  await expect(nextStep(page)).toContainText('Waiting for the sign-off')
  await button(page, 'Open the reviews').click()
  await expect(page.getByRole('dialog')).toContainText('You wrote this plan, so a teammate must sign it off.')
  await expect(button(page, 'Sign off')).toHaveCount(0)
  await page.keyboard.press('Escape')

  const phone = await pageOf(team.member, PHONE)
  await phone.goto(paths.inbox(workspace))
  await button(phone, 'Sign off').tap()
  await expectPhase(page, 'Tasks')

  await openPhase(page, 'Plan')
  await type(page, page.getByRole('textbox', { name: 'Name', exact: true }).first(), 'Cap the export')
  await button(page, 'Run the checks').click()
  await expect(nextStep(page)).toContainText('Waiting for the sign-off')
  await expect(phone.getByRole('group', { name: 'U1 Cap the export' })).toBeVisible()
  await expectAccessible(phone)
  await button(phone, 'Sign off').tap()
  await expect(nextStep(page).getByRole('link', { name: 'Go to the tasks' })).toBeVisible()

  await test.step('outside a checkpoint too, a finding leads to another view and into a folded unit', async () => {
    const criterion = unit(page, 'U1').getByLabel('criterion 1', { exact: true })
    await button(page, 'Unfold U1').click()
    await type(page, criterion, 'A failed invoice export is retried reliably')
    await openPhase(page, 'Scope')
    await expect(page.getByRole('textbox', { name: 'Problem' })).toBeVisible()
    await page.keyboard.press('Control+k')
    await page.getByRole('option', { name: /Audit the draft/ }).click()
    await page.getByRole('button', { name: /Vague criterion/ }).click()
    await expect(criterion).toBeFocused()
  })
})

test('two revisions are compared at their own address, and a restore keeps a tick', async ({
  page,
  pageOf,
  team,
  addPlan,
}) => {
  const sliced = after(makePlan(), { type: 'createTasks' })
  const plan = after(sliced, { type: 'setTaskStatus', taskId: sliced.tasks[0]!.id, status: 'completed' })
  const url = await addPlan(plan)
  await page.goto(`${url}/history`)
  await expect(page.getByText('Nothing to compare yet')).toBeVisible()
  await page.getByRole('link', { name: 'Back to the plan' }).click()
  await openPhase(page, 'Design')
  await type(page, unit(page, 'U1').getByLabel('Goal'), 'An export outlives a crash.')
  await type(page, unit(page, 'U2').getByLabel('criterion 1', { exact: true }), 'A lost export is logged')

  await page.goto(`${url}/history`)
  await expect(page.getByRole('group', { name: /^U2/ }).locator('ins').first()).toBeVisible()
  await page.getByRole('button', { name: /edited the goal of U1/ }).click()
  const viewer = await pageOf(team.viewer, PHONE)
  await viewer.goto(page.url())
  const change = viewer.getByRole('group', { name: 'U1 Export step 1' })
  await expect(change.locator('del')).toHaveText('restart')
  await expect(change.locator('ins')).toHaveText('crash')
  await expect(viewer.getByRole('button', { name: /^Restore/ })).toHaveCount(0)
  await expectAccessible(page)

  await button(page, 'Restore version 1').click()
  await expect(page.getByRole('dialog').getByRole('group')).toHaveCount(2)
  await button(page, 'Restore').click()
  await expect(viewer.getByRole('button', { name: '4 Owner restored version 1' })).toBeVisible()
  await page.goto(`${url}/design`)
  await expect(unit(page, 'U1').getByLabel('Goal')).toHaveValue('An export outlives a restart.')
  await page.goto(url)
  await expect(page.getByRole('checkbox', { name: /T01/ })).toBeChecked()
})
