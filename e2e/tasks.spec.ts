import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { criteria, files } from '@/lib/engine/tasks/testing/arbitrary-units'
import { importedTask, slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { afterEdit, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { PHONE, teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { nextStep } from './steps/plans'

const button = (scope, name) => scope.getByRole('button', { name, exact: true })
const row = (page, label) =>
  page.getByRole('listitem').filter({ has: page.getByRole('checkbox', { name: new RegExp(`^${label} `) }) })

test('two members share out the tasks, tick them step by step, and see what the commits back', async ({
  page: owner,
  pageOf,
  team,
  workspace,
  shop,
  addPlan,
}) => {
  const plan = slicedPlan([
    makeUnit(1, { files: files('src/queue.ts', 'test src/queue.test.ts') }),
    makeUnit(2, { files: files('src/queue.ts', 'test src/retry.test.ts') }),
    makeUnit(3, { dependsOn: ['u1'] }),
  ])
  const url = await addPlan({ ...plan, baselineCommit: await shop.head() })
  const member = await pageOf(team.member, PHONE)
  await Promise.all([owner.goto(url), member.goto(paths.myTasks(workspace))])
  await expect(member.getByText('No task is assigned to you')).toBeVisible()
  await expect(owner.getByText('T01 and T02 share src/queue.ts')).toBeVisible()

  await test.step('one takes the next task, and gives the one after it to the other', async () => {
    await button(owner, 'Take the next task').click()
    const drawer = owner.getByRole('dialog')
    await expect(drawer).toContainText(`${plan.key}-T01`)
    await expect(drawer.getByLabel('Assignee')).toHaveValue(team.owner.id)
    await drawer.getByRole('button', { name: /T03/ }).click()
    await expect(drawer).toContainText(`${plan.key}-T03`)
    await drawer.getByLabel('Assignee').selectOption('Member')
    await expectAccessible(owner)
    await owner.keyboard.press('Escape')
    await expect(member.getByRole('region', { name: 'Waiting' })).toContainText('After T01')
    await row(owner, 'T01').getByRole('checkbox').check()
    await expect(member.getByRole('region', { name: 'Ready' })).toContainText('T03')
    await expectAccessible(member)
  })

  await test.step('on a phone, the other goes from the inbox through the steps, and ticks it in My tasks', async () => {
    await member.goto(paths.inbox(workspace))
    await member.getByRole('link', { name: 'Open the task' }).tap()
    await member.getByRole('checkbox', { name: 'Green' }).tap()
    await expect(member.getByRole('checkbox', { name: 'Red', exact: true })).toBeChecked()
    await expect(row(owner, 'T03').getByRole('img', { name: '2 of 3 steps ticked' })).toBeVisible()
    await member.goto(paths.myTasks(workspace))
    await member.getByRole('region', { name: 'In progress' }).getByRole('checkbox').tap()
    await expect(member.getByRole('region', { name: 'Done' })).toContainText('T03')
    await expect(owner.getByText('2 of 3 ticked')).toBeVisible()
  })

  await test.step('commits on a branch are linked or suggested, and what disagrees is flagged', async () => {
    await shop.branch('work')
    await shop.commit({ 'src/queue.ts': 'kept', 'src/stray.ts': 'stray' }, `Keep the queue (${plan.key}-T01)`)
    await shop.commit({ 'src/retry.test.ts': 'fails' }, 'Test a retry')
    await button(owner, 'Look for commits').click()
    await expect(row(owner, 'T01')).toContainText('1 commit', { timeout: 60_000 })
    await expect(row(owner, 'T03')).toContainText('No commit yet')
    await owner.getByText('1 commit changed files outside the plan').click()
    await expect(owner.getByText('src/stray.ts')).toBeVisible()
    await owner.getByText('1 possible commit').click()
    await expectAccessible(owner)
    await owner.getByRole('button', { name: /^Accept \w+ for T02/ }).click()
    await expect(row(owner, 'T02')).toContainText('Not ticked yet')
    await expect(owner.getByText('2 of 3 with a commit')).toBeVisible()
    await owner.getByRole('radio', { name: 'Needs a look 2' }).click()
    await expect(owner.getByRole('region', { name: 'Checklist' }).getByRole('checkbox')).toHaveCount(2)
  })

  await test.step('the last task is ticked from the keyboard, and the plan can then be marked done', async () => {
    await owner.getByRole('radio', { name: 'All' }).click()
    await row(owner, 'T01').getByRole('checkbox').press('ArrowDown')
    await owner.keyboard.press('Space')
    await expect(nextStep(owner)).toContainText('T03 is ticked, but no commit changes its files.')
    await shop.switchTo('main')
    await shop.git('merge', 'work~')
    await button(owner, 'Look for commits').click()
    await expect(row(owner, 'T01')).toContainText('Merged', { timeout: 60_000 })
    await button(owner, 'Mark as done').click()
    await expect(owner.getByRole('dialog')).toContainText('T02 is not merged.')
    await button(owner, 'Close it anyway').click()
    await expect(owner.getByText('It was closed before all of its work was merged.')).toBeVisible()
    await expect(owner.getByRole('region', { name: 'Planned and actual' })).toContainText('src/queue.ts changed')
    await expectAccessible(owner)
    await expect(owner).toHaveTitle(`${plan.title} · Groundplan`)
  })
})

test('a cycle is broken where it is drawn, which makes the gates due', async ({ page, addPlan }) => {
  await page.goto(await addPlan(afterEdit(makePlan(), 'unit.u1.dependsOn', ['u2'])))
  await expect(page.getByRole('list', { name: 'Cycle U1 → U2 → U1' })).toBeVisible()
  await button(page, 'Remove U1’s dependency on U2').click()
  await expect(nextStep(page)).toContainText('has not been run on the plan as it stands')
  await expect(button(page, 'Yes, create the tasks')).toBeDisabled()
})

test('in detailed mode a task is edited before it is created', async ({ page, pageOf, team, addPlan }) => {
  const url = await addPlan({ ...makePlan(), mode: 'detailed' })
  const member = await pageOf(team.member)
  await Promise.all([page.goto(url), member.goto(url)])
  await page.getByLabel('Title of T01').fill('Write the queue to disk')
  await member.getByLabel('Notes of T01').fill('Flush before replying')
  await expect(page.getByRole('group', { name: 'The file of T01' })).toContainText('- Flush before replying')
  await expect(member.getByText('T01-write-the-queue-to-disk.md')).toBeVisible()
  await expectAccessible(page)
  await button(member, 'Yes, create the tasks').click()
  await page.getByRole('region', { name: 'Checklist' }).getByText('Write the queue to disk').click()
  await expect(
    page.getByRole('dialog').getByRole('paragraph').filter({ hasText: 'Flush before replying' }),
  ).toBeVisible()
})

test('a large graph opens folded by unit and focuses on a task’s neighbours, a long checklist unfolds round by round, and imported tasks need no unit', async ({
  page,
  addPlan,
}) => {
  const units = Array.from({ length: 10 }, (_, at) =>
    makeUnit(at + 1, { dependsOn: at < 2 ? [] : [`u${at - 1}`], criteria: criteria('A', 'B', 'C', 'D', 'E') }),
  )
  await page.goto(await addPlan(slicedPlan(units)))
  const graph = page.getByRole('figure', { name: 'Dependency graph' })
  await graph.getByRole('button', { name: /Export step 3.*U3/ }).click()
  await expect(page).toHaveURL(/focus=T11/)
  await expect(graph.getByText(/^U\d+ · /)).toHaveText([/U1/, /U3/, /U5/])
  await page.goBack()
  await expect(graph.getByRole('radio', { name: 'Units' })).toBeChecked()

  const chain = Array.from({ length: 31 }, (_, at) =>
    makeUnit(at + 1, { dependsOn: at ? [`u${at}`] : [], criteria: criteria('A', 'B', 'C', 'D', 'E') }),
  )
  await page.goto(await addPlan({ ...slicedPlan(chain), key: '2027-01-04-003' }))
  await expect(page.getByRole('checkbox')).toHaveCount(5)
  for (const box of await page.getByRole('checkbox').all()) await box.check()
  await expect(page.getByRole('list', { name: /^Do / })).toHaveCount(2)

  const tasks = [importedTask('1'), importedTask('1.1', { parentId: 't1' })]
  await page.goto(`${await addPlan({ ...slicedPlan(), key: '2027-01-04-002', tasks })}?task=1`)
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /Do step 1\.1/ })
    .click()
  await expect(page.getByRole('dialog', { name: 'Do step 1.1' })).toBeVisible()
  await page.getByRole('checkbox', { name: 'Refactor' }).check()
  await page.keyboard.press('Escape')
  await expect(row(page, '1')).toContainText('Ready')
})
