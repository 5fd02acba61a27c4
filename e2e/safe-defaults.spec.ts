import { expect } from '@playwright/test'
import iconv from 'iconv-lite'
import { paths } from '@/lib/client/paths'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { teamTest as test } from './harness/team-test'
import { artifact } from './steps/plans'

const FILES = {
  '.env': 'MAIL_HOST=wombat.internal\n',
  'src/billing/charge.ts': 'export function roundTotal(total: number) {\n  return Math.round(total)\n}\n',
  'src/mailer.ts': "export const mailer = connect({ password: 'hunter22hunter' })\n",
  'src/total.ts': iconv.encode('// 计算订单的总金额\nexport const sum = 0\n', 'gbk'),
}

test('a quick request whose draft changes billing code is planned in full, and the area can be dismissed', async ({
  page,
  workspace,
  connect,
}) => {
  const repository = await makeRepository(FILES)
  await connect(repository.dir)
  await page.goto(paths.newPlan(workspace))
  await page.getByLabel('What do you want to change?').fill('Make roundTotal round up')
  await page.getByRole('button', { name: 'Start the plan' }).click()
  await expect(page.getByText('planned in full because its risk is high')).toBeVisible({ timeout: 90_000 })

  const risk = artifact(page, 'Design').getByRole('region', { name: 'Risk' })
  await expect(risk).toContainText('The design changes src/billing/charge.ts')
  await risk.getByRole('button', { name: 'Dismiss' }).click()
  await page.getByRole('textbox', { name: 'Reason' }).fill('Only the preview uses it.')
  await page.getByRole('button', { name: 'Save' }).click()
  await expect(risk).toContainText('No risk area is confirmed.')
  await repository.dispose()
})

test('the file viewer withholds .env, masks a password and reads GBK', async ({ page, workspace, connect }) => {
  const repository = await makeRepository(FILES)
  const id = await connect(repository.dir)
  const commit = await repository.head()
  for (const [path, shown] of [
    ['.env', 'This file may hold secrets'],
    ['src/mailer.ts', "password: '[secret]'"],
    ['src/total.ts', '计算订单的总金额'],
  ]) {
    await page.goto(paths.file(workspace, id, { commit, path }))
    await expect(page.getByRole('main')).toContainText(shown)
    expect(await page.content()).not.toMatch(/wombat|hunter22/)
  }
  await repository.dispose()
})

test('Import reads a fenced Shift-JIS plan with escaped checkboxes', async ({ page, workspace, shop: _shop }) => {
  const buffer = iconv.encode('```markdown\n# 計画\n\n- \\[ \\] クーポンの期限を確認する\n```\n', 'shift_jis')
  await page.goto(paths.import(workspace))
  await expect(page.getByRole('button', { name: 'Upload a file' })).toBeEnabled()
  await page.locator('input[type=file]').setInputFiles({ name: 'plan.md', mimeType: 'text/markdown', buffer })
  await expect(page.getByRole('region', { name: 'Tasks' })).toContainText('クーポンの期限を確認する', {
    timeout: 60_000,
  })
})
