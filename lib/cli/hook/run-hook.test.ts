import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { temporaryFolder } from '@/lib/cli/testing/temporary-folder'
import { HOOK_AGENTS } from '@/lib/formats/agent-settings'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import * as decider from './decide'
import { runHook } from './run-hook'
import { planOf, presenter } from './testing/present'

const RIGHT = planOf('src/export/queue.ts')
const WRONG = planOf('src/export/queeu.ts')
const FIX = expect.stringMatching(/Line \d+: .*src\/export\/queeu\.ts.* Did you mean src\/export\/queue\.ts/)

let repository
const hook = (agent, event) =>
  runHook(agent, JSON.stringify({ cwd: repository.dir, session_id: 'one', ...event }), { wait: 0 }, () => decider)
const reasonOf = (answer) => answer.hookSpecificOutput?.permissionDecisionReason

beforeEach(async () => {
  repository = await makeRepository({ 'src/export/queue.ts': '', 'src/cart.ts': '', '.gitignore': 'local/\n' })
  vi.stubEnv('GROUNDPLAN_DATA_DIR', repository.indexDir)
})
afterEach(() => repository.dispose())

describe('each agent is answered in its own protocol', () => {
  test('Claude Code, before its prompt and beside it', async () => {
    const event = (hook_event_name, plan) => ({ hook_event_name, tool_name: 'ExitPlanMode', tool_input: { plan } })
    expect(await hook('claude-code', event('PreToolUse', WRONG))).toEqual({
      hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: FIX },
    })
    expect(await hook('claude-code', event('PermissionRequest', WRONG))).toEqual({
      hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'deny', message: FIX } },
    })
    for (const name of ['PreToolUse', 'PermissionRequest'])
      expect(await hook('claude-code', event(name, RIGHT))).toEqual({})
    expect(await hook('claude-code', { tool_name: 'Bash', tool_input: { plan: WRONG } })).toEqual({})
  })

  test('Claude Code’s plan may be only in its plans folder, among those of other sessions', async () => {
    const folder = temporaryFolder({ 'plans/own.md': WRONG, 'plans/other.md': RIGHT, log: 'Wrote plans/own.md' })
    vi.stubEnv('CLAUDE_CONFIG_DIR', folder)
    const event = { hook_event_name: 'PreToolUse', tool_input: {} }
    expect(reasonOf(await hook('claude-code', { ...event, transcript_path: join(folder, 'log') }))).toEqual(FIX)
    const tool_input = { plan: RIGHT, planFilePath: join(folder, 'plans/own.md') }
    expect(reasonOf(await hook('claude-code', { ...event, tool_input }))).toEqual(FIX)
    expect(await hook('claude-code', event)).toEqual({ systemMessage: expect.stringContaining('sent no plan') })
    rmSync(join(folder, 'plans/other.md'))
    expect(reasonOf(await hook('claude-code', event))).toEqual(FIX)
  })

  test('Codex, whose plan counts only in the turn that wrote it', async () => {
    const said = (role, text) => ({ type: 'response_item', payload: { type: 'message', role, content: [{ text }] } })
    const proposed = (plan) => said('assistant', `Here it is.\n<proposed_plan>\n${plan}\n</proposed_plan>`)
    const stop = (...lines) => {
      const folder = temporaryFolder({ log: `${lines.map((line) => JSON.stringify(line)).join('\n')}\n{"cut` })
      return hook('codex', { hook_event_name: 'Stop', transcript_path: join(folder, 'log') })
    }
    const request = said('user', 'Plan it.')
    const item = { type: 'event_msg', payload: { type: 'item_completed', item: { type: 'Plan', text: WRONG } } }
    expect(await stop(request, proposed(WRONG))).toEqual({ decision: 'block', reason: FIX })
    expect(await stop(request, item, said('assistant', 'Shall I?'))).toEqual({ decision: 'block', reason: FIX })
    expect(await stop(request, proposed(WRONG), proposed(RIGHT))).toEqual({})
    expect(await stop(proposed(WRONG), request, said('assistant', 'Done.'))).toEqual({})
    expect(await stop(request, said('assistant', `I would use \`<proposed_plan>\` here.\n${WRONG}`))).toEqual({})
    expect(await hook('codex', { transcript_path: null })).toEqual({})
  })

  test('Gemini CLI, which names a file', async () => {
    const folder = temporaryFolder({ 'wrong.md': `\uFEFF${WRONG.replaceAll('\n', '\r\n')}`, 'right.md': RIGHT })
    vi.stubEnv('GEMINI_PLANS_DIR', folder)
    const exit = (tool_input) => hook('gemini', { tool_name: 'exit_plan_mode', tool_input })
    expect(await exit({ plan_filename: 'wrong.md' })).toEqual({ decision: 'deny', reason: FIX })
    expect(await exit({ plan_path: join(folder, 'wrong.md') })).toEqual({ decision: 'deny', reason: FIX })
    expect(await exit({ plan_filename: 'right.md' })).toEqual({})
    expect(await exit({ plan_filename: 'gone.md' })).toEqual({ systemMessage: expect.stringContaining('gone.md') })
  })
})

test('after three rounds the plan is left to the person, and a new mistake is sent back again', async () => {
  const present = presenter(repository.dir)
  for (const round of [1, 2, 3]) expect((await present(WRONG)).sendBack).toContain(`round ${round} of 3`)
  for (let again = 0; again < 2; again++) expect(await present(WRONG)).toEqual({ forPerson: FIX })
  expect((await presenter(repository.dir)(WRONG)).sendBack).toContain('round 1 of 3')
  expect((await present(planOf('src/carts.ts'))).sendBack).toContain('round 1 of 3')
})

test('two hooks on one call of the tool are one round', async () => {
  const event = { hook_event_name: 'PreToolUse', tool_use_id: 'call', tool_input: { plan: WRONG } }
  for (let copy = 0; copy < 2; copy++) expect(reasonOf(await hook('claude-code', event))).toContain('round 1 of 3')
})

test('the check sees the work tree, from any folder of it and before its first commit', async () => {
  mkdirSync(join(repository.dir, 'local'))
  for (const file of ['src/untracked.ts', 'local/ignored.ts']) writeFileSync(join(repository.dir, file), '')
  rmSync(join(repository.dir, 'src/cart.ts'))
  const present = presenter(join(repository.dir, 'src'))
  for (const path of ['src/untracked.ts', 'local/ignored.ts', join(repository.dir, 'src/export/queue.ts')])
    expect((await present(planOf(path))).sendBack, path).toBeUndefined()
  expect((await present(planOf('src/cart.ts'))).sendBack).toContain('src/cart.ts')
  await repository.git('checkout', '--quiet', '--orphan', 'unborn')
  expect((await present(WRONG)).sendBack).toEqual(FIX)
})

test('a failure is said, and decides nothing', async () => {
  const failed = (cause) => ({ forPerson: expect.stringContaining(cause) })
  expect(await presenter(temporaryFolder())(WRONG)).toEqual(failed('is not in a git repository'))
  expect(await presenter(repository.dir)('word '.repeat(2_000_000))).toEqual(failed('leaves it to you'))
  expect(await runHook('codex', 'not JSON', { wait: 0 }, () => decider)).toEqual({
    systemMessage: expect.stringContaining('JSON'),
  })
})

test('no event, however odd, is answered with an approval', async () => {
  const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(RIGHT, WRONG))
  const events = fc.record(
    {
      hook_event_name: fc.constantFrom('PreToolUse', 'PermissionRequest', 'Stop', 7),
      tool_input: fc.oneof(value, fc.record({ plan: value })),
      last_assistant_message: value,
    },
    { requiredKeys: [] },
  )
  const property = fc.asyncProperty(fc.constantFrom(...HOOK_AGENTS), events, async (agent, event) => {
    const decisions = JSON.stringify(await hook(agent, event)).matchAll(/"(?:\w*[dD]ecision|behavior)":"(\w+)"/g)
    for (const [, decision] of decisions) expect(['deny', 'block']).toContain(decision)
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})
