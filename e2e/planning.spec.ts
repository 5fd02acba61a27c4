import { execFileSync } from 'node:child_process'
import { readFile, writeFile } from 'node:fs/promises'
import { expect, type Page } from '@playwright/test'
import { strFromU8, unzipSync } from 'fflate'
import { paths } from '@/lib/client/paths'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { shopTest as test } from './harness/shop-test'
import { expectAccessible } from './steps/accessibility'
import { invite, join, makeOwner } from './steps/accounts'
import { addFile, continueTo, expectPhase, gate, nextStep, startPlan, unit } from './steps/plans'
import { connectFolder } from './steps/repositories'

// Generous, so that a busy machine degrades no result.
test.use({ productVariables: { GROUNDPLAN_TIME_LIMIT_FACTOR: '10' } })

const REASON = 'The client is generated at build time, so it is not in git.'
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const problem = (page: Page) => page.getByRole('textbox', { name: 'Problem' })

test('two members go from the first run, through a blocked gate and an approval, to a ticked task', async ({
  page: owner,
  browser,
  product,
  shop,
}, testInfo) => {
  test.slow()
  const workspace = await makeOwner(owner, product.setupLink)
  await connectFolder(owner, workspace, shop.dir)
  const teammate = await join(browser, await invite(owner, workspace))

  await test.step('each phase opens on a draft, and the teammate’s board follows', async () => {
    await startPlan(owner, workspace, EXPORT_PROBLEM)
    await expect(problem(owner)).toHaveValue(/invoice export/)
    await expect(teammate.getByRole('region', { name: 'Planning' }).getByRole('link')).toContainText(
      'Scope ready to review',
    )
    await expectAccessible(owner)
    await continueTo(owner, 'Research')
    await expect(owner.getByRole('region', { name: 'Patterns' })).toContainText('src/export/')
    await expectAccessible(owner)
    await continueTo(owner, 'Design')
    await expect(unit(owner, 'U1').getByLabel('Path of file 1')).toHaveValue(/^src\/export\//)
    await expect(owner.getByRole('region', { name: 'Complexity' }).getByRole('img', { name: /^\d of 3$/ })).toHaveCount(
      5,
    )
    await expectAccessible(owner)
    await expect(teammate.getByRole('region', { name: 'Planning' }).getByText('Design', { exact: true })).toBeVisible()
    await expectAccessible(teammate)
  })

  await test.step('a path that does not exist warns at the gatekeeper and blocks the mandatory gate', async () => {
    await addFile(owner, 'U1', 'src/generated/client.ts')
    await continueTo(owner, 'Plan')
    await expect(gate(owner, 'Design')).toHaveAccessibleName(/: Low confidence$/)
    await button(owner, 'Continue to Tasks').click()
    await expect(nextStep(owner)).toContainText('The Final check did not pass')
    await expectPhase(owner, 'Plan')
  })

  await test.step('a blank justification is refused, and so is self-approval', async () => {
    await button(owner, 'Ask to override this check').click()
    await owner.getByRole('textbox', { name: 'Reason' }).fill(' \u200b ')
    await button(owner, 'Send for approval').click()
    await expect(owner.getByRole('dialog').getByRole('alert')).toContainText('A reason cannot be blank')
    await owner.getByRole('textbox', { name: 'Reason' }).fill(REASON)
    await button(owner, 'Send for approval').click()
    await expect(gate(owner, 'Final')).toHaveAccessibleName(/: Waiting for approval$/)
    await expect(owner.getByText('You cannot approve your own override')).toBeVisible()
    await expect(owner.getByRole('button', { name: /^Approve/ })).toHaveCount(0)
    await expectAccessible(owner)
    await expectPhase(owner, 'Plan')
  })

  await test.step('the teammate approves on a phone, beside the evidence', async () => {
    await teammate.getByRole('link', { name: /^Inbox/ }).click()
    await teammate.setViewportSize({ width: 390, height: 800 })
    const request = teammate.getByRole('article')
    await expect(request).toContainText(REASON)
    await expect(request).toContainText('src/generated/client.ts')
    await expectAccessible(teammate)
    await request.getByLabel('Comment').fill('I saw it in the build.')
    await button(teammate, 'Approve').click()
    await expect(teammate.getByText('Nothing waits for you')).toBeVisible()
    await expectPhase(owner, 'Tasks')
    await expect(owner.getByText('asked by you, approved by Teammate')).toBeVisible()
  })

  await test.step('a task ticked in one browser is ticked in the other', async () => {
    await teammate.goto(owner.url())
    await button(owner, 'Yes, create the tasks').click()
    await expect(owner.getByRole('figure', { name: 'Dependency graph' })).toContainText('T01')
    await teammate.getByRole('checkbox', { name: /^T01/ }).check()
    await expect(owner.getByRole('checkbox', { name: /^T01/ })).toBeChecked()
    await expectAccessible(owner)
  })

  await test.step('the download holds the override, and slices to the same tasks on the command line', async () => {
    await owner.getByRole('button', { name: 'Plan actions' }).click()
    const [download] = await Promise.all([
      owner.waitForEvent('download'),
      owner.getByRole('menuitem', { name: 'Download' }).click(),
    ])
    const files = Object.entries(unzipSync(await readFile(await download.path())))
    const [, plan] = files.find(([path]) => /^docs\/plans\/\d/.test(path))
    expect(strFromU8(plan)).toContain(REASON)
    await writeFile(testInfo.outputPath('plan.md'), plan)
    const manifest = JSON.parse(
      execFileSync(process.execPath, ['bin/groundplan.mjs', 'tasks', testInfo.outputPath('plan.md'), '--json'], {
        encoding: 'utf8',
      }),
    )
    expect(manifest.tasks.map(({ path }) => path)).toEqual(
      files.map(([path]) => path).filter((path) => /\/T\d\d/.test(path)),
    )
  })

  await test.step('a restart finds everything as it was, and the audit log tells all of it', async () => {
    await product.restart()
    await owner.reload()
    await expect(owner.getByRole('checkbox', { name: /^T01/ })).toBeChecked()
    await owner.goto(paths.audit(workspace))
    for (const entry of [
      'low confidence, which blocks',
      'asked to override the Final check',
      'approved Owner’s override',
      'marked T01 as done',
    ]) {
      await expect(owner.getByRole('main')).toContainText(entry)
    }
  })
})
