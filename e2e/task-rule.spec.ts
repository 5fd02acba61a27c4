import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { ALWAYS, awaitingSignOff, signedOff } from '@/lib/engine/reviews/testing/reviewed'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { after, afterEdit, makeUnit } from '@/lib/engine/testing/make-plan'
import { PHONE, teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'

const button = (scope, name) => scope.getByRole('button', { name, exact: true })
const tick = (page, label) => page.getByRole('checkbox', { name: new RegExp(`^${label} `) })
const row = (page, label) => page.getByRole('listitem').filter({ has: tick(page, label) })

test('going out of order is asked about, is recorded, and frees no later task', async ({
  page,
  pageOf,
  team,
  workspace,
  addPlan,
}) => {
  const plan = slicedPlan([makeUnit(1), makeUnit(2, { dependsOn: ['u1'] }), makeUnit(3, { dependsOn: ['u2'] })])
  const approvers = [team.member]
  const url = await addPlan(
    after(plan, { type: 'assignTask', taskId: 'task-3', assigneeId: team.member.id }, { approvers }),
  )
  await page.goto(url)
  const question = page.getByRole('dialog', { name: 'Go ahead out of order?' })
  await tick(page, 'T02').click()
  await expect(question).toContainText('T02 comes after T01, which is not finished.')
  await expectAccessible(page)
  await button(question, 'Cancel').click()
  await expect(tick(page, 'T02')).not.toBeChecked()

  await tick(page, 'T02').click()
  await button(question, 'Go ahead').click()
  await expect(row(page, 'T02')).toContainText('Out of order, before T01')
  await expect(row(page, 'T03')).toContainText('After T01')
  await page.goto(paths.task(workspace, plan.key, 'T02'))
  await expect(page.getByRole('dialog')).toContainText('Owner chose to do it out of order')

  const phone = await pageOf(team.member, PHONE)
  await phone.goto(paths.myTasks(workspace))
  await phone.getByRole('region', { name: 'Waiting' }).getByRole('checkbox').tap()
  await button(phone.getByRole('dialog'), 'Go ahead').tap()
  await expect(phone.getByRole('region', { name: 'Done' })).toContainText('T03')
})

test('while a sign-off is due nothing is ready, the files say so, and a pushed tick waits for it', async ({
  page,
  pageOf,
  db,
  team,
  workspace,
  shop,
  addPlan,
}) => {
  await db.repository.update({ where: { id: shop.id }, data: { gatePolicy: { signOff: 'always' } } })
  const sliced = after(signedOff(awaitingSignOff()), { type: 'createTasks' }, ALWAYS)
  const plan = afterEdit(sliced, 'design.rolloutNotes', 'At once.', ALWAYS)
  await page.goto(`${await addPlan(plan)}?publish=1`)
  const drawer = page.getByRole('dialog', { name: 'Publish' })
  await button(drawer, 'Publish').click()
  await expect(drawer.getByText('The branch has everything')).toBeVisible({ timeout: 60_000 })

  await shop.switchTo(`groundplan/${plan.key}`)
  expect(await shop.git('grep', '--name-only', 'waits for a required sign-off')).toContain(`docs/plans/${plan.key}`)
  const checklist = `docs/tasks/${plan.key}/index.md`
  const listed = await readFile(path.join(shop.dir, checklist), 'utf8')
  await shop.commit({ [checklist]: listed.replace('[ ] T01', '[x] T01') })
  await shop.switchTo('main')
  await page.keyboard.press('Escape')
  await button(page, 'Look for commits').click()
  await expect(page.getByText(/T01 is done on groundplan.* waits for its sign-off/)).toBeVisible({
    timeout: 60_000,
  })
  await expect(tick(page, 'T01')).not.toBeChecked()
  await expect(tick(page, 'T01')).toBeDisabled()
  await expect(row(page, 'T01')).not.toContainText('Ready')
  await expect(button(page, 'Take the next task')).toBeHidden()
  await expectAccessible(page)

  const member = await pageOf(team.member)
  await member.goto(paths.inbox(workspace))
  await button(member, 'Sign off').click()
  await expect(tick(page, 'T01')).toBeChecked()
  await expect(row(page, 'T02')).toContainText('Ready')
})

test('a lapsed claim, and the task and review of a member who is made a viewer, come back through the inbox', async ({
  page,
  db,
  team,
  workspace,
  addPlan,
}) => {
  const people = { approvers: [team.owner, team.member], approverIds: [team.owner.id, team.member.id] }
  const agent = { id: team.owner.id, name: 'CI (Owner’s token)', tokenId: 'token' }
  const longAgo = new Date(Date.now() - 61 * 60_000).toISOString()
  let plan = slicedPlan([makeUnit(1), makeUnit(2)])
  plan = after(plan, { type: 'claimNextTask', claimId: 'first' }, { ...people, actor: agent, now: longAgo })
  plan = after(plan, { type: 'claimNextTask', claimId: 'second' }, { ...people, actor: team.member })
  plan = after(plan, { type: 'requestReview', reviewerIds: [team.member.id] }, { ...people, actor: team.owner })
  const url = await addPlan(plan)

  await page.goto(paths.settings(workspace, 'members'))
  await page.getByLabel('Role of Member').selectOption('viewer')
  await expect
    .poll(() => db.inboxItem.count({ where: { planId: plan.id, kind: 'handed-back' } }), { timeout: 60_000 })
    .toBe(3)
  await page.goto(paths.inbox(workspace))
  await expect(page.getByText('freed T01, because CI (your token) was silent for 60 minutes').first()).toBeVisible()
  await expect(page.getByText('freed T02, because Member can no longer work').first()).toBeVisible()
  await expect(page.getByText('withdrew the request for a review').first()).toBeVisible()
  await expectAccessible(page)
  await page.goto(url)
  for (const label of ['T01', 'T02']) await expect(row(page, label)).toContainText('Ready')
})
