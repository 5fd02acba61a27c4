import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { carryOn, newSurvey } from '@/lib/engine/interview/testing/survey'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { after, afterEdit, afterRun, makePlan } from '@/lib/engine/testing/make-plan'
import { makeShop } from '@/lib/grounding/testing/shop'
import { PHONE, teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { expectPhase, expectSaved, gate, nextStep } from './steps/plans'

const button = (scope, name) => scope.getByRole('button', { name, exact: true })
const field = (scope, name) => scope.getByRole('textbox', { name, exact: true })
const outbox = (page) => page.getByRole('region', { name: 'Outbox' })

/** Closes the tab, and opens another in the same browser, with a connection. */
async function reopen(page, url) {
  await page.close()
  await page.context().setOffline(false)
  const next = await page.context().newPage()
  await next.goto(url)
  return next
}

/** The second click of a double click, coming late enough to meet whatever the first has put in its place. */
async function slowDoubleClick(control, changed) {
  await expect(control).toBeEnabled()
  const { x, y, width, height } = await control.boundingBox()
  const { mouse } = control.page()
  await mouse.click(x + width - 10, y + height / 2)
  await changed()
  await mouse.down({ clickCount: 2 })
  await mouse.up({ clickCount: 2 })
}

test('edits and comments outlive their tab, merge with a teammate’s, and clash where their author is', async ({
  page: owner,
  pageOf,
  team,
  workspace,
  addPlan,
}) => {
  let plan = afterEdit(makePlan('discover'), 'scope.problem', 'Exports fail. Nobody is told.')
  plan = afterEdit(plan, 'scope.successCriteria', [
    { id: 's1', text: 'No export is lost' },
    { id: 's2', text: 'A failure is shown' },
  ])
  const url = await addPlan(plan)
  let member = await pageOf(team.member)
  await Promise.all([owner.goto(url), member.goto(url)])

  await test.step('what was typed offline is sent from the board of a new tab', async () => {
    await member.getByRole('radio', { name: 'Comments' }).click()
    await expect(field(member, 'Comment on the whole plan')).toBeVisible()
    await member.context().setOffline(true)
    await field(member, 'Problem').fill('Exports fail. Admins are told.')
    await field(member, 'criterion 1').fill('No export is ever lost')
    await field(member, 'Intended behavior').fill('A queued export is still queued after a crash.')
    await field(member, 'Comment on the whole plan').fill('Written on a train')
    await member.keyboard.press('Control+Enter')
    await expect(member.getByText('your changes are kept')).toBeVisible()
    await field(owner, 'Problem').fill('Invoice exports fail. Nobody is told.')
    await field(owner, 'criterion 2').fill('A failure is shown at once')
    await field(owner, 'Intended behavior').fill('A queued export is still queued after a reboot.')
    await expectSaved(owner)
    await field(owner, 'Problem').focus()
    await field(owner, 'Problem').press('End')
    await owner.keyboard.press('ArrowLeft')

    member = await reopen(member, paths.board(workspace))
    await expect(field(owner, 'Problem')).toHaveValue('Invoice exports fail. Admins are told.')
    await owner.keyboard.type(' twice')
    await expect(field(owner, 'Problem')).toHaveValue('Invoice exports fail. Admins are told twice.')
    await expect(field(owner, 'criterion 1')).toHaveValue('No export is ever lost')
    await expect(field(owner, 'criterion 2')).toHaveValue('A failure is shown at once')
    await owner.getByRole('radio', { name: 'Comments' }).click()
    await expect(owner.getByText('Written on a train')).toHaveCount(1)
  })

  await test.step('the one clash names who, marks the words, and is settled in any tab', async () => {
    await expect(outbox(member)).toContainText('Owner changed the intended behavior')
    await expect(outbox(member).getByRole('deletion')).toHaveText('reboot')
    await expect(outbox(member).getByRole('insertion')).toHaveText('crash')
    await expectAccessible(member)
    const second = await member.context().newPage()
    await second.goto(paths.inbox(workspace))
    await button(second, 'Keep mine').click()
    await expect(field(owner, 'Intended behavior')).toHaveValue(/after a crash/)
    await expect(outbox(member)).toBeHidden()
    await second.close()
  })

  await test.step('a clash in a task’s drawer is settled there, on a phone', async () => {
    await addPlan({ ...slicedPlan(), key: '2027-01-04-002' })
    const phone = await pageOf(team.admin, PHONE)
    for (const each of [owner, phone]) {
      await each.goto(paths.task(workspace, '2027-01-04-002', 'T01'))
      await each.getByText('Edit its title').click()
    }
    await phone.context().setOffline(true)
    await field(phone, 'Title of T01').fill('Keep the queue on disk')
    await field(owner, 'Title of T01').fill('Keep the queue in Redis')
    await owner.keyboard.press('Escape')
    await expectSaved(owner)
    await phone.context().setOffline(false)
    await expect(button(phone.getByRole('dialog'), 'Take theirs')).toBeInViewport()
    await button(phone.getByRole('dialog'), 'Take theirs').click()
    await expect(field(phone, 'Title of T01')).toHaveValue('Keep the queue in Redis')
  })
})

test('text in forms outlives its tab and a teammate, until its author signs out', async ({
  page,
  pageOf,
  team,
  workspace,
  addPlan,
  connect,
}) => {
  let owner = page
  const member = await pageOf(team.member)

  await test.step('an unsent answer is kept, and a teammate’s cliff does not take its place', async () => {
    const url = `${await addPlan(carryOn(newSurvey(), 'backend'))}/interview`
    await Promise.all([owner.goto(url), member.goto(url)])
    await field(owner, 'Your answer').fill('In the spreadsheet')
    await expect(owner.getByRole('status', { name: 'Saving' })).toHaveText('Unsent text')
    owner = await reopen(owner, url)
    await expect(field(owner, 'Your answer')).toHaveValue('In the spreadsheet')
    await field(owner, 'Your answer').press('End')
    await field(member, 'Your answer').fill('I don’t know')
    await member.keyboard.press('Enter')
    await expect(owner.getByText('The answer is now “I don’t know”')).toBeVisible()
    await owner.keyboard.type(' that we have')
    await button(owner, 'Go on with mine').click()
    await button(owner, 'Save answer').click()
    await expect(member.getByText('In the spreadsheet that we have')).toBeVisible()
    await expectSaved(owner)
  })

  await test.step('a justification outlives Escape, a rejection and a revisit', async () => {
    const blocked = afterRun(after(makePlan('deliver'), { type: 'advance', from: 'deliver' }), { confidence: 'LOW' })
    const url = await addPlan({ ...blocked, key: '2027-01-04-002' })
    await owner.goto(url)
    await owner.getByRole('button', { name: /^Ask to override/ }).click()
    await field(owner, 'Reason').fill('I checked every path by hand.')
    await owner.keyboard.press('Escape')
    owner = await reopen(owner, url)
    await owner.getByRole('button', { name: /^Ask to override/ }).click()
    await expect(field(owner, 'Reason')).toHaveValue('I checked every path by hand.')
    await button(owner, 'Send for approval').click()
    await member.goto(paths.inbox(workspace))
    await field(member, 'Comment').fill('Which commit?')
    await button(member, 'Reject').click()

    await owner.goto(paths.inbox(workspace))
    await expect(owner.getByText('Member rejected your override')).toBeVisible()
    await button(owner, 'Edit and send again').click()
    await expect(field(owner, 'Reason')).toHaveValue('I checked every path by hand.')
    await button(owner, 'Send for approval').click()
    await button(member, 'Approve').click()
    await owner.goto(url)
    await expectPhase(owner, 'Tasks')
    await button(owner, 'Plan actions').click()
    await owner.getByRole('menuitem', { name: 'Go back to Design' }).click()
    await expect(owner.getByRole('dialog')).toContainText('which Member approved, will no longer apply')
    await button(owner, 'Go back').click()
    await expect(member.getByText('ended Owner’s override')).toBeVisible()
  })

  await test.step('New plan keeps its request and its repository', async () => {
    const other = await makeShop()
    const id = await connect(other.dir, 'warehouse')
    await owner.goto(paths.newPlan(workspace))
    await owner.getByLabel('What do you want to change?').fill('Count the stock each night')
    await owner.getByLabel('Repository').selectOption(id)
    owner = await reopen(owner, paths.newPlan(workspace))
    await expect(owner.getByLabel('Repository')).toHaveValue(id)
    await other.dispose()
  })

  await test.step('signing out warns of it, and then leaves nothing behind', async () => {
    await owner.getByRole('button', { name: /^Account/ }).click()
    await owner.getByRole('menuitem', { name: 'Sign out' }).click()
    await expect(owner.getByRole('dialog').getByRole('figure')).toHaveText(['Count the stock each night'])
    await expectAccessible(owner)
    await button(owner, 'Delete it and sign out').click()
    await expect(owner.getByRole('heading', { name: /Sign in/ })).toBeVisible()
    const keys = await owner.evaluate(() => Object.keys(localStorage))
    expect(keys.filter((key) => key.includes(team.owner.id))).toEqual([])
  })
})

test('a double click does one thing', async ({ page, db, team, addPlan }) => {
  const count = (type) => db.auditEvent.count({ where: { workspaceId: team.workspace.id, type } })
  await page.goto(await addPlan(makePlan('deliver')))
  await button(page, 'Plan actions').click()
  await page.getByRole('menuitem', { name: 'Go back to Scope' }).click()
  await button(page, 'Go back').click()
  await expectPhase(page, 'Scope')

  await slowDoubleClick(button(page, 'Continue to Research'), () => expectPhase(page, 'Research'))
  await expectSaved(page)
  expect(await count('plan.advanced')).toBe(1)

  const sent = []
  page.on('request', (request) => request.headers()['next-action'] && sent.push(request.postData()))
  // The worker cannot end a check while its evidence cannot be written, so Cancel stays under the pointer.
  await db.$transaction(
    async (tx) => {
      await tx.$executeRaw`LOCK TABLE "GroundingRun" IN EXCLUSIVE MODE`
      await slowDoubleClick(nextStep(page).getByRole('button', { name: /^Continue/ }), () =>
        expect(button(page, 'Cancel')).toBeVisible(),
      )
    },
    { timeout: 60_000 },
  )
  await expect(gate(page, 'Research')).toHaveAccessibleName(/HIGH|MEDIUM|LOW/i)
  await expectSaved(page)
  expect(sent).toEqual([expect.stringContaining('advance')])

  await page.getByRole('link', { name: 'Settings' }).click()
  await page.getByRole('link', { name: /tokens/i }).click()
  await slowDoubleClick(button(page, 'New token'), () => expect(page.getByRole('dialog')).toBeVisible())
  await field(page, 'Name').fill('Agent')
  await button(page, 'Make the token').dblclick()
  await expect(field(page, 'Token')).toHaveValue(/^gp_/)
  expect(await count('token.created')).toBe(1)
})
