import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { PassThrough, Readable } from 'node:stream'
import { parse as parseToml } from 'smol-toml'
import { expect, onTestFinished, test, vi } from 'vitest'
import { temporaryFolder } from '@/lib/cli/testing/temporary-folder'
import { AGENT_SETTINGS, agentFiles, AGENTS } from '@/lib/formats/agent-settings'
import { makeRepository, type Files } from '@/lib/repo/testing/make-repository'
import plugin from '@/plugin/hooks/hooks.json'
import { runInit, type InitOptions } from './run-init'

const server = 'https://plans.example.test'

async function setUp(files: Files = { 'README.md': '' }) {
  const repository = await makeRepository(files)
  onTestFinished(repository.dispose)
  vi.stubEnv('HOME', temporaryFolder())
  async function init(options: Partial<InitOptions>, answer = 'y\n') {
    const output = new PassThrough({ highWaterMark: 1e6 })
    const terminal = { stdin: Readable.from(answer), stdout: output, stderr: output }
    const exitCode = await runInit({ repo: repository.dir, ...options }, terminal)
    return { exitCode, printed: String(output.read()) }
  }
  const changed = async () => (await repository.git('status', '--porcelain', '-uall')).match(/\S+$/gm) ?? []
  return { ...repository, init, changed, read: (name: string) => readFileSync(join(repository.dir, name), 'utf8') }
}

test('shows what it will write, and writes nothing without a yes', async () => {
  const { init, changed } = await setUp()
  for (const [options, answer, exitCode] of [
    [{}, 'n\n', 1],
    [{}, '', 1],
    [{ dryRun: true }, 'y\n', 0],
  ] as const) {
    const printed = expect.stringMatching(
      /\+\+\+ \.claude\/settings\.json.*\+ +"command": "groundplan hook claude-code"/s,
    )
    expect(await init(options, answer)).toEqual({ exitCode, printed })
    expect(await changed()).toEqual([])
  }
  await init({ yes: true }, '')
  expect(await changed()).toEqual(['.claude/settings.json', '.codex/hooks.json', '.gemini/settings.json', 'AGENTS.md'])
})

test.each(AGENTS)('for %s it writes the lines that Settings shows, without a token, and only once', async (agent) => {
  const { init, changed, read } = await setUp()
  vi.stubEnv('GROUNDPLAN_TOKEN', 'gp_private')
  const { printed } = await init({ agent: [agent], server: 'https://gp_private@plans.example.test/w/shop' })
  const written = Object.fromEntries((await changed()).map((name) => [name, read(name).trim()]))
  expect(written).toEqual(agentFiles(agent, server))
  expect(printed + JSON.stringify(written)).not.toContain('gp_private')
  for (const again of [{ server }, {}])
    expect((await init({ agent: [agent], ...again })).printed).toContain('is already set up')
})

test('keeps what is there: other hooks and servers, comments, tabs, line ends and a BOM', async () => {
  const other = '{ "hooks": [{ "type": "command", "command": "./lint" }] }'
  const toml = '# Ours\nmodel = "large"\n\n[mcp_servers.docs]\nurl = "https://docs.example.test"'
  const { init, read } = await setUp({
    '.claude/settings.json': `\uFEFF{\r\n\t// Ours\r\n\t"hooks": { "PreToolUse": [${other}] }\r\n}\r\n`,
    '.mcp.json': '{"mcpServers": {"docs": {"command": "docs"}}}',
    '.codex/config.toml': toml,
    'AGENTS.md': '# Rules\r\n\r\nBe brief.',
  })
  expect((await init({ server })).printed).toContain('up for Claude Code and Codex:')
  const settings = read('.claude/settings.json')
  expect(settings).toMatch(/^\uFEFF{\r\n\t\/\/ Ours\r\n/)
  expect(settings).not.toMatch(/[^\r]\n|\n /)
  const { PreToolUse } = JSON.parse(settings.replace(/\uFEFF|\/\/ Ours/g, '')).hooks
  expect(PreToolUse).toEqual([JSON.parse(other), expect.objectContaining({ matcher: 'ExitPlanMode' })])
  expect(Object.keys(JSON.parse(read('.mcp.json')).mcpServers)).toEqual(['docs', 'groundplan'])
  expect(read('.codex/config.toml')).toContain(`${toml}\n\n[mcp_servers.groundplan]`)
  expect(read('AGENTS.md')).toMatch(/^# Rules\r\n\r\nBe brief\.\r\n\r\n<!-- groundplan -->/)
})

test('a new server changes only the addresses', async () => {
  const { init, read, commit } = await setUp()
  await init({ agent: ['codex'], server })
  const before = {
    '.codex/hooks.json': read('.codex/hooks.json').replace(
      'groundplan hook codex',
      'npx groundplan hook codex --wait 5',
    ),
    '.codex/config.toml': `${read('.codex/config.toml')}tool_timeout_sec = 90\n`,
    'AGENTS.md': `${read('AGENTS.md')}\nMore rules.\n`,
  }
  await commit(before)
  await init({ server: 'http://localhost:3000' })
  for (const [name, text] of Object.entries(before))
    expect(read(name)).toBe(text.replace(server, 'http://localhost:3000'))
  expect(parseToml(read('.codex/config.toml'))).toHaveProperty('mcp_servers.groundplan.tool_timeout_sec', 90)
})

test.each([
  ['.claude/settings.json', '{\n"hooks": ', 'Line 2 is not valid JSON'],
  ['.claude/settings.json', '{"hooks": []}', '“hooks” is not an object'],
  ['.codex/config.toml', 'model = ', 'Line 1 is not valid TOML'],
  ['.codex/config.toml', '[mcp_servers.groundplan]\ncommand = "own"', 'It has no place'],
  ['AGENTS.md', '<!-- groundplan -->\nOurs', 'It must have'],
  ['AGENTS.md', Buffer.from('\uFEFFRules', 'utf16le'), 'It is not saved as UTF-8'],
])('a %s that cannot be edited safely stops everything', async (name, text, cause) => {
  const { init, changed } = await setUp({ [name]: text })
  expect(await init({ agent: [...AGENTS], server })).toEqual({
    exitCode: 1,
    printed: expect.stringContaining(`${name}: ${cause}`),
  })
  expect(await changed()).toEqual([])
})

test('writes through no link that leaves the repository, and no address that a shell would run', async () => {
  const { init, dir, changed } = await setUp()
  expect((await init({ server: 'https://a$(id)b' })).printed).toContain('--server needs the address')
  symlinkSync(temporaryFolder(), join(dir, '.claude'))
  expect((await init({})).printed).toContain('leads out of the repository')
  expect(await changed()).toEqual(['.claude'])
})

test('the plugin has the hook that init writes', () => {
  const { event, matcher, handler } = AGENT_SETTINGS['claude-code'].hook!
  const command = expect.stringContaining('groundplan hook claude-code')
  expect(plugin.hooks).toEqual({ [event]: [{ matcher, hooks: [{ type: 'command', command, ...handler }] }] })
})
