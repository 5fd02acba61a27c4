import { expect } from '@playwright/test'
import { paths } from '@/lib/client/paths'
import { carryOn, newSurvey } from '@/lib/engine/interview/testing/survey'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { withAdvice } from '@/lib/engine/engineering/testing/proposal'
import { after } from '@/lib/engine/testing/make-plan'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'

test('decisions follow the edited hand-off, and are approved, edited and rejected one by one', async ({
  page,
  workspace,
  connect,
  addPlan,
}) => {
  const repository = await makeRepository({
    'prisma/schema.prisma': 'datasource db {\n  provider = "postgresql"\n}\nmodel Walk {\n}\n',
  })
  const answered = carryOn(newSurvey(), 'gaps', { team: 'Just me', infrastructure: 'Kubernetes' })
  const plan = withAdvice(after(answered, { type: 'switchToEngineering' }), [])
  const address = await addPlan(plan, await connect(repository.dir, 'walks'))
  const decision = (name: string) => page.getByRole('article', { name: new RegExp(`^DEC-\\d+ ${name}`) })
  const show = (name: string) => page.getByRole('radio', { name }).click()
  const recommend = () => page.getByRole('button', { name: 'Recommend again' }).click()

  await page.goto(`${address}/engineering`)
  await recommend()
  await expect(decision('Data store')).toContainText('already keeps its data in Postgres through Prisma', {
    timeout: 60_000,
  })
  await expect(decision('Data store').getByRole('link', { name: 'prisma/schema.prisma:2' })).toBeVisible()
  await expect(decision('Hosting')).toContainText('Kubernetes would be over-engineering')
  await expectAccessible(page)

  await decision('Testing').getByRole('button', { name: 'Edit' }).click()
  await page.getByRole('button', { name: 'A checklist, by hand' }).click()
  await page.getByRole('button', { name: 'Save' }).click()
  await decision('Testing').getByRole('button', { name: 'Approve' }).click()
  await decision('Email').getByRole('button', { name: 'Reject' }).click()
  await page.getByRole('textbox', { name: 'Reason' }).fill('We will phone people.')
  await page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click()
  await expect(decision('Email')).toContainText('We will phone people.')

  await show('Hand-off')
  await page.getByRole('textbox', { name: 'constraint 1' }).fill('A team of 20')
  await expect(page.getByText('the hand-off have changed')).toBeVisible()
  await expectAccessible(page)
  await recommend()
  await show('Proposal')
  await expect(decision('Hosting')).not.toContainText('over-engineering', { timeout: 60_000 })
  await expect(decision('Testing')).toContainText('written checklist')

  await page.goto(paths.inbox(workspace))
  await decision('Data store').getByRole('button', { name: 'Approve' }).click()
  await expect(decision('Data store')).toBeHidden()

  await page.goto(`${address}/scope`)
  await expect(page.getByRole('region', { name: 'Approved decisions' }).getByRole('listitem')).toHaveText([
    /existing Postgres database/,
    /written checklist/,
  ])
  await repository.dispose()
})
