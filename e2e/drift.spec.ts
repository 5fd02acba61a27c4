import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { teamTest as test } from './harness/team-test'
import { QUEUE, RETRY, writeUnits } from './steps/grounding'
import { continueTo, gate, openPhase, startPlan, unit } from './steps/plans'
import { fetchUpTo } from './steps/repositories'

test('a cited line that changes marks just its task, and one that moves marks nothing', async ({
  page,
  workspace,
  shop,
}) => {
  await startPlan(page, workspace, EXPORT_PROBLEM)
  await continueTo(page, 'Research', 'Design')
  const [queueUnit, retryUnit] = await writeUnits(page, [QUEUE, RETRY])
  await continueTo(page, 'Plan', 'Tasks')
  await openPhase(page, 'Tasks')
  await page.getByRole('button', { name: 'Yes, create the tasks' }).click()
  await expect(page.getByText('0 of 2 ticked')).toBeVisible()
  const planUrl = page.url()

  // One fetch brings both, so the mark on one task shows that the other has been judged too.
  const read = (path: string) => readFile(join(shop.dir, path), 'utf8')
  await shop.commit({ [QUEUE.path]: `// Kept by the billing team.\n\n${await read(QUEUE.path)}` })
  await shop.rename(QUEUE.path, 'src/export/backlog.ts')
  const commit = await shop.commit({ [RETRY.path]: (await read(RETRY.path)).replace('.retry()', '.retryLater()') })
  await fetchUpTo(page, workspace, commit)
  await page.goto(planUrl)

  const task = (name: string) =>
    page
      .getByRole('listitem')
      .filter({ has: page.getByRole('checkbox', { name }) })
      .last()
  await expect(task(RETRY.name)).toContainText('Code changed')
  await expect(task(QUEUE.name)).not.toContainText('Code changed')
  await expect(gate(page, 'Final')).toHaveAccessibleName(/: (High|Medium) confidence$/)

  await openPhase(page, 'Design')
  await expect(unit(page, retryUnit)).toContainText(/Code that this relies on has changed.*retryLater/s)
  await expect(unit(page, queueUnit)).not.toContainText('Code changed')
  await page.getByRole('button', { name: 'Still true at this commit' }).click()
  await expect(unit(page, retryUnit)).not.toContainText('Code changed')
})
