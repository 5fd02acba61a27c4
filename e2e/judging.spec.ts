import { expect } from '@playwright/test'
import { files } from '@/lib/engine/tasks/testing/arbitrary-units'
import { makeArtifacts, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { teamTest as test } from './harness/team-test'
import { expectAccessible } from './steps/accessibility'
import { evidence, openEvidence, QUEUE, RETRY } from './steps/grounding'
import { addFile, continueTo, gate, unit } from './steps/plans'

test('a design is judged while it is edited, and its gate gives a verdict on each file', async ({
  page,
  pageOf,
  team,
  addPlan,
}) => {
  // Stored as it is, since the files of a draft that someone cleared away would not be suggested again.
  const { scope, research } = makeArtifacts()
  const plan = makePlan('develop', {
    scope: { ...scope, problem: EXPORT_PROBLEM, intendedBehavior: EXPORT_PROBLEM },
    research: { ...research, keyTerms: [], patterns: [] },
    design: makeDesign([makeUnit(1, { name: 'Show the menu', files: files('src/menu.ts') })]),
  })
  await page.goto(await addPlan({ ...plan, mode: 'autopilot' }))
  const findings = page.getByRole('list', { name: /^Findings on U/ })
  const button = (name: RegExp | string) => findings.getByRole('button', { name })

  await test.step('another change is said to miss, and one click adds where the request points', async () => {
    await expect(page.getByText('The design misses where the request points.')).toBeVisible()
    await expect(findings).toContainText(/src\/menu\.ts\s*May not belong/)
    await expectAccessible(page)
    await button(`Add ${QUEUE.path}`).click()
    await button('Remove src/menu.ts').click()
    await expect(page.getByText('The design misses where the request points.')).toBeHidden()
  })

  await test.step('a dismissal holds for a teammate', async () => {
    await button(`Dismiss ${RETRY.path}`).click()
    await expect(button(`Add ${RETRY.path}`)).toBeHidden()
    const other = await pageOf(team.member)
    await other.goto(page.url())
    await expect(other.getByRole('list', { name: /^Findings on U/ })).toBeVisible()
    await expect(other.getByRole('button', { name: `Add ${RETRY.path}` })).toBeHidden()
  })

  await test.step('a contradiction caps the gate, and is mended from the evidence', async () => {
    const label = (await findings.getAttribute('aria-label')).split(' ').at(-1)
    await addFile(page, label, RETRY.path, 'delete')
    await expect(unit(page, label)).toContainText('is imported by src/export/worker.ts')
    await continueTo(page, 'Plan')
    await expect(gate(page, 'Design')).toHaveAccessibleName(/: Medium confidence$/)
    await openEvidence(page, 'Design')
    await expect(evidence(page, 'Planned files')).toContainText(/src\/export\/queue\.ts\s*Supported/)
    await evidence(page, 'Contradictions')
      .getByRole('button', { name: /^Add 1 importer/ })
      .click()
    await expect(evidence(page, 'Contradictions')).toContainText('Changed')
    await expectAccessible(page)
  })
})
