import { expect } from '@playwright/test'
import { planOf } from '@/lib/cli/hook/testing/present'
import { paths } from '@/lib/client/paths'
import { teamTest } from '../harness/team-test'
import { claudeCode, codex, gemini } from './drivers'
import {
  agentFixtures,
  FIX,
  heard,
  INSTALL_PLUGIN,
  MENDED,
  REQUEST,
  TIMEOUT_MS,
  WRONG,
  type AgentFixtures,
} from './fixtures'

const NOTE = 'Give up after three tries.'
const REVISED = planOf('src/export/queue.ts', 'It gives up after the third try.')

const AGENTS = [
  { name: 'Claude Code', program: 'claude', drive: claudeCode },
  { name: 'Codex', program: 'codex', drive: codex },
  { name: 'Gemini CLI', program: 'gemini', drive: gemini },
] as const

const test = teamTest.extend<AgentFixtures>(agentFixtures)
test.describe.configure({ timeout: TIMEOUT_MS })

for (const { name, program, drive } of AGENTS) {
  test(`${name} mends its plan, meets a review, and after the sign-off completes a task`, async ({
    db,
    machineWith,
    model,
    page,
    pageOf,
    shop,
    team,
    workspace,
  }) => {
    const machine = machineWith(program, shop.dir)
    const agent = drive(machine, model)
    const reviewer = await pageOf(team.member)
    const button = (name: string) => reviewer.getByRole('button', { name, exact: true })

    await test.step('the lines from Settings set the clone up', async () => {
      await db.repository.update({ where: { id: shop.id }, data: { gatePolicy: { signOff: 'always' } } })
      await page.goto(paths.settings(workspace, 'tokens'))
      await page.getByRole('button', { name: 'New token' }).click()
      await page.getByRole('textbox', { name: 'Name' }).fill('Agent')
      await page.keyboard.press('Enter')
      const dialog = page.getByRole('dialog', { name: 'The token is ready' })
      await dialog.getByRole('combobox', { name: 'Agent' }).selectOption(name)
      await machine.paste(await dialog.getByText('groundplan init').innerText())
      // With the plugin too, two hooks run for each plan.
      if (program === 'claude') await machine.paste(INSTALL_PLUGIN)
    })

    let turn = await agent.startPlanning(REQUEST)
    expect(turn.body.includes('Groundplan checks each plan'), 'It has read AGENTS.md').toBe(program !== 'gemini')
    await test.step('a wrong path is sent back, and reaches neither the person nor the board', async () => {
      await agent.present(turn, WRONG)
      turn = await model.next()
      expect(heard(turn)).toMatch(FIX)
      expect(await db.plan.count({ where: { repositoryId: shop.id } })).toBe(0)
    })

    await test.step('the mended plan appears on the board, and a request for changes reaches the agent', async () => {
      await reviewer.goto(paths.inbox(workspace))
      await agent.present(turn, MENDED)
      await expect(reviewer.getByRole('article')).toContainText('Retry a failed invoice export', { timeout: 90_000 })
      await reviewer.getByLabel('Note').fill(NOTE)
      await button('Ask for changes').click()
      // Or the next step would sign this revision off, which the agent's own then voids.
      await expect(button('Sign off')).toBeHidden()
      turn = await model.next()
      expect(heard(turn)).toContain(`Member asked for changes: ${NOTE}`)
    })

    await test.step('the revision is the same plan, and the person is asked only after its sign-off', async () => {
      await agent.present(turn, REVISED)
      await expect(button('Sign off')).toBeVisible({ timeout: 90_000 })
      expect(agent.asked()).toBe(0)
      await button('Sign off').click()
      turn = await agent.accept()
    })

    await test.step('it claims a task and completes it', async () => {
      const [stored, ...others] = await db.plan.findMany({ where: { repositoryId: shop.id } })
      expect(others).toEqual([])
      const plan = stored!.key
      turn.reply(agent.tool('claim_next_task', { plan }))
      turn = await model.next()
      expect(heard(turn)).toContain('It gives up after the third try.')
      const [task, label] = new RegExp(`${plan}-(\\w+)`).exec(heard(turn))!
      turn.reply(agent.tool('report_progress', { plan, task, status: 'completed' }))
      ;(await model.next()).reply({ text: 'Done.' })
      expect(await agent.finish()).toBe(0)
      await page.goto(paths.task(workspace, plan, label!))
      await expect(page.getByRole('dialog').getByRole('combobox', { name: 'Status' })).toHaveValue('completed')
    })
  })
}
