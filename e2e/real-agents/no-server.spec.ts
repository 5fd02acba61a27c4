import { rmSync } from 'node:fs'
import path from 'node:path'
import { expect, test as base } from '@playwright/test'
import { projectRoot } from '@/lib/cli/project-root'
import { makeShop } from '@/lib/grounding/testing/shop'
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

const test = base.extend<AgentFixtures>(agentFixtures).extend<{ origin: string }>({
  origin: async ({}, provide) => {
    const shop = await makeShop()
    await provide(shop.dir)
    await shop.dispose()
  },
})
test.describe.configure({ timeout: TIMEOUT_MS })

const validate = (folder: string) => `claude plugin validate --strict '${path.join(projectRoot, folder)}'`

const SETUPS = [
  [
    'Claude Code, with only the plugin,',
    'claude',
    claudeCode,
    `${validate('.')}\n${validate('plugin')}\n${INSTALL_PLUGIN}`,
  ],
  ['Codex', 'codex', codex, 'groundplan init --agent codex'],
  ['Gemini CLI', 'gemini', gemini, 'groundplan init --agent gemini'],
] as const

for (const [name, program, drive, lines] of SETUPS) {
  test(`${name} gets a wrong plan back, and a right one goes on`, async ({ machineWith, model, origin }) => {
    const machine = machineWith(program, origin)
    const agent = drive(machine, model)
    await machine.paste(lines)
    await agent.present(await agent.startPlanning(REQUEST), WRONG)
    const turn = await model.next()
    expect(heard(turn)).toMatch(FIX)
    expect(agent.asked()).toBe(0)
    await agent.present(turn, MENDED)
    const last = await agent.accept()
    expect(heard(last)).not.toContain('Groundplan checked')
    last.reply({ text: 'Done.' })
    expect(await agent.finish()).toBe(0)
  })
}

test('Claude Code takes the answer to PermissionRequest too, but has asked the person by then', async ({
  machineWith,
  model,
  origin,
}) => {
  const machine = machineWith('claude', origin)
  const agent = claudeCode(machine, model)
  const hooks = [{ type: 'command', command: 'groundplan hook claude-code' }]
  machine.write(
    '.claude/settings.json',
    JSON.stringify({ hooks: { PermissionRequest: [{ matcher: 'ExitPlanMode', hooks }] } }),
  )
  await agent.present(await agent.startPlanning(REQUEST), WRONG)
  expect(heard(await model.next())).toMatch(FIX)
  expect(agent.asked()).toBe(1)
})

test('the plugin adds its commands, and says so when groundplan is not installed', async ({
  machineWith,
  model,
  origin,
}) => {
  const machine = machineWith('claude', origin)
  const agent = claudeCode(machine, model)
  await machine.paste(INSTALL_PLUGIN)
  rmSync(path.join(machine.home, 'bin/groundplan'))
  await agent.present(await agent.startPlanning(REQUEST), WRONG)
  await agent.accept()
  for (const said of ['groundplan:audit', 'groundplan:next', 'not on your PATH']) expect(machine.log).toContain(said)
})
