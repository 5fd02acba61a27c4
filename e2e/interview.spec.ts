import { expect, type Page } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { ANSWERS, carryOn, newSurvey } from '@/lib/engine/interview/testing/survey'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { PHONE, teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { artifact, continueTo, expectSaved, startPlan } from './steps/plans'

const openScope = (page: Page) =>
  page.getByRole('navigation', { name: 'Scope and interview' }).getByRole('link', { name: 'Scope' }).click()
const current = (page: Page) => page.getByRole('region', { name: 'Current question' })
const press = (page: Page, name: string) => current(page).getByRole('button', { name }).click()
const expectAsked = (page: Page, words: string) => expect(current(page).getByRole('heading')).toContainText(words)

async function answer(page: Page, asked: string, text: string) {
  await expectAsked(page, asked)
  await current(page).getByRole('textbox').fill(text)
  await page.keyboard.press('Control+Enter')
}

test('“I don’t know” leads through engineering mode to an approved decision in the Design', async ({
  page,
  shop: _connected,
  workspace,
}) => {
  await startPlan(page, workspace, 'Make checkout better')
  await answer(page, 'what goes wrong today?', 'The cart total at checkout ignores the discount code.')
  await answer(page, 'what will someone see', 'The cart total is reduced by a valid discount code.')
  await answer(page, 'How will you know', 'Honestly, that’s beyond my expertise')
  await expect(current(page)).toContainText('Nothing is decided without approval from you or another member')
  await expect(current(page).getByRole('listitem')).toHaveCount(3)
  await expectAccessible(page)

  await current(page).getByLabel('Your reply').fill('yes, switch')
  await page.keyboard.press('Enter')
  const decision = page.getByRole('article', { name: /^DEC-001/ })
  await decision.getByRole('button', { name: 'Approve' }).click({ timeout: 60_000 })
  await expect(decision).toContainText('Approved')

  await openScope(page)
  await expect(page.getByRole('textbox', { name: 'Problem' })).toHaveValue(/ignores the discount code/)
  await continueTo(page, 'Research', 'Design')
  await expect(artifact(page, 'Design').getByRole('region', { name: 'Approved decisions' })).toContainText('DEC-001')
})

test('on an empty repository, two offers are declined and a third cliff is only logged', async ({
  page,
  connect,
  workspace,
  db,
  team,
}) => {
  const empty = await makeRepository()
  await connect(empty.dir, 'empty')
  await page.goto(paths.newPlan(workspace))
  await page.getByLabel('What do you want to change?').fill(ANSWERS.oneLine)
  await page.getByText('Plan another way').click()
  await page.getByRole('radio', { name: 'Interview' }).click()
  await page.getByRole('button', { name: 'Start the plan' }).click()

  await test.step('an unclear reply asks again, and continuing goes to the next question', async () => {
    await answer(page, 'What do you call it?', 'no idea')
    await current(page).getByLabel('Your reply').fill('what?')
    await page.keyboard.press('Enter')
    await expect(current(page)).toContainText('Please choose 1, 2 or 3')
    await press(page, 'Continue the interview')
    await expect(current(page).getByRole('textbox', { name: 'Your answer' })).toHaveValue(ANSWERS.oneLine)
    await press(page, 'Confirm')
  })

  await answer(page, 'what goes wrong today?', 'I’m not sure')
  await press(page, 'Skip this question')
  await expectAsked(page, 'Who feels that the most?')
  await page.reload()

  await test.step('the third cliff makes no offer, even after a reload', async () => {
    await answer(page, 'Who feels that the most?', 'You decide')
    await answer(page, 'How will you know', ANSWERS.success)
    await answer(page, 'Who will build it', ANSWERS.team)
    await press(page, 'Yes')
    await expectSaved(page)
    const { state } = await db.plan.findFirstOrThrow({ where: { workspaceId: team.workspace.id } })
    expect(state).toMatchObject({
      interview: { detections: [{ offered: true }, { offered: true }, { offered: false }] },
    })
  })

  await test.step('the skipped question returns before the summary', async () => {
    await expect(current(page)).toContainText('put off earlier')
    await press(page, 'Answer now')
    await answer(page, 'what goes wrong today?', ANSWERS.problem)
    await expectAsked(page, 'Is it right?')
    await expectAccessible(page)
    await press(page, 'Looks right')
    await expect(page.getByRole('progressbar', { name: 'Interview' })).toHaveAttribute('aria-valuenow', '15')
  })

  await openScope(page)
  await expect(page.getByRole('textbox', { name: 'Problem' })).toHaveValue(ANSWERS.problem)
  await empty.dispose()
})

test('a teammate resumes after the tab is closed, and another answers from their inbox', async ({
  page,
  pageOf,
  team,
  workspace,
  addPlan,
}) => {
  const url = await addPlan(carryOn(newSurvey(), 'backend'))
  await page.goto(`${url}/interview`)
  await answer(page, 'Where should its information be kept?', 'In the spreadsheet that we have')
  await press(page, 'Ask a teammate')
  await page.getByLabel('Who would know?').selectOption(team.admin.id)
  await page.getByLabel('Note').fill('You set up the payments.')
  await page.getByRole('button', { name: 'Send the question' }).click()
  await expectAsked(page, 'Where will it run')
  await page.close()

  const member = await pageOf(team.member)
  await member.goto(url)
  await member.getByRole('link', { name: 'Go on with the interview' }).click()
  await expectAsked(member, 'Where will it run')
  const interview = artifact(member, 'Interview')
  await expect(interview).toContainText(`Waiting for ${team.admin.name}`)
  await interview.getByRole('button', { name: 'Change “Where information is kept”' }).click()
  const earlier = interview.getByRole('listitem').getByRole('textbox')
  await expect(earlier).toHaveValue('In the spreadsheet that we have')
  await earlier.fill('In a proper database')
  await earlier.press('Enter')
  await expect(earlier).toBeHidden()
  await expect(interview).toContainText('In a proper database')

  const admin = await pageOf(team.admin, PHONE)
  await admin.goto(paths.inbox(workspace))
  const card = admin.getByRole('article', { name: /^Question for/ })
  await expect(card).toContainText('You set up the payments.')
  await card.getByLabel('Your answer').fill('Stripe')
  await card.getByRole('button', { name: 'Save answer' }).click()
  await expect(card).toBeHidden()
  await expect(interview.getByText('Stripe', { exact: true })).toBeVisible()
})
