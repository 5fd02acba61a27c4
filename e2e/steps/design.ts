import type { Locator, Page } from '@playwright/test'
import { files } from '@/lib/engine/tasks/testing/arbitrary-units'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { after, makeUnit } from '@/lib/engine/testing/make-plan'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { unit } from './plans'

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true })
export const criterion = (page: Page, label: string, place: number) =>
  unit(page, label).getByRole('textbox', { name: `criterion ${place}` })

export async function storedPlan(db, { workspace }) {
  const { id } = await db.plan.findFirstOrThrow({ where: { workspaceId: workspace.id } })
  return (await loadPlan(db, id)).plan
}

export async function paste(page: Page, text: string) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text)
  await page.keyboard.press('ControlOrMeta+v')
}

const TWO_UNITS = [
  makeUnit(1, {
    name: 'Store the queue',
    files: files('src/export/queue.ts', 'src/menu.ts'),
    criteria: [
      { id: 'a', text: 'A queued export is on disk' },
      { id: 'b', text: 'A full disk is reported' },
    ],
  }),
  makeUnit(2, { name: 'Retry', goal: 'None is lost.', files: files('src/export/retry.ts'), scenarios: [] }),
]
export const underWay = () =>
  after(slicedPlan(TWO_UNITS), { type: 'setTaskStatus', taskId: 'task-1', status: 'completed' })
