import { EventEmitter, once } from 'node:events'
import { realpathSync } from 'node:fs'
import path from 'node:path'
import { expect } from '@playwright/test'
import type { Machine } from './machine'
import type { Model, Reply, Turn } from './stand-in-model'

/** A real agent, between a person and a model that the test plays. */
export interface Driver {
  /** Asks for a change in plan mode, and gives the model's first turn. */
  startPlanning: (request: string) => Promise<Turn>
  /** The model presents a plan, which runs the hook. */
  present: (turn: Turn, plan: string) => Promise<void>
  /** How often the person has been asked about a plan. */
  asked: () => number
  /** The person accepts the plan once asked, and the model gets its next turn. */
  accept: () => Promise<Turn>
  /** A call of one of Groundplan's MCP tools. */
  tool: (name: string, input: object) => Reply
  /** Waits for the agent to end, and gives its exit code. */
  finish: () => Promise<number>
}

/** Speaks the protocol of Claude Code's editor extensions, in which the person's prompts are messages. */
export function claudeCode(machine: Machine, model: Model): Driver {
  Object.assign(machine.env, {
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: 'stand-in',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
  })
  const prompts: object[] = []
  let claude: ReturnType<Machine['start']>
  let planFile: string
  function allow({ request_id, request }) {
    const response = { behavior: 'allow', updatedInput: request.input }
    claude.send({ type: 'control_response', response: { subtype: 'success', request_id, response } })
  }
  return {
    async startPlanning(request) {
      const protocol = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
      const flags = ['--print', '--permission-prompt-tool', 'stdio', '--permission-mode', 'plan']
      claude = machine.start('claude', [...flags, ...protocol], (message) => {
        if (message.type === 'result') claude.stdin.end()
        if (message.request?.subtype !== 'can_use_tool') return
        if (message.request.tool_name === 'ExitPlanMode') prompts.push(message)
        else allow(message)
      })
      claude.send({ type: 'user', message: { role: 'user', content: request } })
      const turn = await model.next()
      planFile = /\/[^\s"`]*\/plans\/[\w-]+\.md/.exec(turn.body)![0]
      return turn
    },
    async present(turn, content) {
      turn.reply({ tool: 'Write', input: { file_path: planFile, content } })
      ;(await model.next()).reply({ tool: 'ExitPlanMode', input: {} })
    },
    asked: () => prompts.length,
    async accept() {
      await expect.poll(() => prompts.length, { timeout: 60_000 }).toBe(1)
      allow(prompts[0])
      return model.next()
    },
    tool: (name, input) => ({ tool: `mcp__groundplan__${name}`, input }),
    finish: () => claude.exitCode,
  }
}

/** Plans through the app server, as `codex exec` has no plan mode, and then works in `codex exec`. */
export function codex(machine: Machine, model: Model): Driver {
  const settings = [
    'model = "stand-in"',
    'model_provider = "stand-in"',
    'check_for_update_on_startup = false',
    'analytics.enabled = false',
    'feedback.enabled = false',
    'features = { plugins = false, apps = false }',
    `model_providers.stand-in = { name = "stand-in", base_url = "${model.url}/v1", wire_api = "responses" }`,
    `projects."${realpathSync(machine.clone)}".trust_level = "trusted"`,
  ]
  machine.write('.codex/config.toml', `${settings.join('\n')}\n`)
  const answers = new EventEmitter()
  let program: ReturnType<Machine['start']>
  let turnsEnded = 0
  async function ask(method: string, params: object) {
    program.send({ id: method, method, params })
    const [{ result, error }] = await once(answers, method)
    expect(error).toBeUndefined()
    return result
  }
  return {
    async startPlanning(request) {
      program = machine.start('codex', ['app-server'], (message) => {
        if (message.method === 'turn/completed') turnsEnded++
        if (!message.method) answers.emit(message.id, message)
      })
      await ask('initialize', { clientInfo: { name: 'test', version: '1' }, capabilities: { experimentalApi: true } })
      // What /hooks does when the person trusts the hook.
      const [{ key, currentHash }] = (await ask('hooks/list', { cwds: [machine.clone] })).data[0].hooks
      const trust = { keyPath: 'hooks.state', mergeStrategy: 'upsert', value: { [key]: { trusted_hash: currentHash } } }
      await ask('config/batchWrite', { edits: [trust], reloadUserConfig: true })
      const { thread } = await ask('thread/start', { cwd: machine.clone })
      const collaborationMode = { mode: 'plan', settings: { model: 'stand-in' } }
      await ask('turn/start', { threadId: thread.id, input: [{ type: 'text', text: request }], collaborationMode })
      return model.next()
    },
    present: async (turn, plan) => turn.reply({ text: `Here it is.\n<proposed_plan>\n${plan}\n</proposed_plan>` }),
    asked: () => turnsEnded,
    async accept() {
      await expect.poll(() => turnsEnded, { timeout: 60_000 }).toBe(1)
      program.stdin.end()
      await program.exitCode
      program = machine.start('codex', ['exec', 'Carry out the plan.'])
      program.stdin.end()
      return model.next()
    },
    tool: (tool, input) => ({ namespace: 'mcp__groundplan', tool, input }),
    finish: () => program.exitCode,
  }
}

/** Without a terminal, Gemini CLI accepts a plan itself as soon as the hook lets it through. */
export function gemini(machine: Machine, model: Model): Driver {
  Object.assign(machine.env, {
    GOOGLE_GEMINI_BASE_URL: model.url,
    GEMINI_API_KEY: 'stand-in',
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
  })
  const settings = {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    security: { auth: { selectedType: 'gemini-api-key' } },
  }
  machine.write('.gemini/settings.json', JSON.stringify(settings))
  let program: ReturnType<Machine['start']>
  let plans: string
  return {
    async startPlanning(request) {
      program = machine.start('gemini', ['--model', 'stand-in', '--approval-mode', 'plan', '--prompt', request])
      program.stdin.end()
      const turn = await model.next()
      plans = /\/[^\s"`]*\/\.gemini\/tmp\/[^\s"`]*\/plans/.exec(turn.body)![0]
      return turn
    },
    async present(turn, content) {
      turn.reply({ tool: 'write_file', input: { file_path: path.join(plans, 'plan.md'), content } })
      ;(await model.next()).reply({ tool: 'exit_plan_mode', input: { plan_filename: 'plan.md' } })
    },
    asked: () => 0,
    accept: () => model.next(),
    tool: (name, input) => ({ tool: `mcp_groundplan_${name}`, input }),
    finish: () => program.exitCode,
  }
}
