export const HOOK_AGENTS = ['claude-code', 'codex', 'gemini'] as const
export type HookAgent = (typeof HOOK_AGENTS)[number]

export const AGENTS = [...HOOK_AGENTS, 'cursor'] as const
export type Agent = (typeof AGENTS)[number]

export const WAIT_MINUTES = 60
/** An agent takes a hook that it has stopped for one with no objection, so the hook must give up first. */
const TIMEOUT_SECONDS = (WAIT_MINUTES + 5) * 60
const statusMessage = 'Groundplan is checking the plan, or waiting for its sign-off on the board'

export interface HookSetting {
  file: string
  event: string
  matcher?: string
  /** The fields that go beside the command. */
  handler: object
}

interface AgentSettings {
  name: string
  /** The folder of its settings, in a repository or a home folder. */
  folder: string
  hook?: HookSetting
  /** The fields go beside the `url`. They name the token's variable, so that the file can be committed. */
  mcp: { file: string; fields: object }
}

const headers = { Authorization: 'Bearer ${GROUNDPLAN_TOKEN}' }

export const AGENT_SETTINGS: Record<Agent, AgentSettings> = {
  'claude-code': {
    name: 'Claude Code',
    folder: '.claude',
    // PermissionRequest would run beside the person's prompt, which could then be answered before the check.
    hook: {
      file: '.claude/settings.json',
      event: 'PreToolUse',
      matcher: 'ExitPlanMode',
      handler: { timeout: TIMEOUT_SECONDS, statusMessage },
    },
    mcp: { file: '.mcp.json', fields: { type: 'http', headers } },
  },
  codex: {
    name: 'Codex',
    folder: '.codex',
    hook: { file: '.codex/hooks.json', event: 'Stop', handler: { timeout: TIMEOUT_SECONDS, statusMessage } },
    mcp: { file: '.codex/config.toml', fields: { bearer_token_env_var: 'GROUNDPLAN_TOKEN' } },
  },
  gemini: {
    name: 'Gemini CLI',
    folder: '.gemini',
    hook: {
      file: '.gemini/settings.json',
      event: 'BeforeTool',
      matcher: 'exit_plan_mode',
      handler: { name: 'groundplan', timeout: TIMEOUT_SECONDS * 1000 },
    },
    mcp: { file: '.gemini/settings.json', fields: { type: 'http', headers } },
  },
  cursor: {
    name: 'Cursor',
    folder: '.cursor',
    mcp: { file: '.cursor/mcp.json', fields: { headers: { Authorization: 'Bearer ${env:GROUNDPLAN_TOKEN}' } } },
  },
}

/** The brackets of an IPv6 address would be a pattern to a shell. */
function serverFlag(server: string | undefined): string {
  return server === undefined ? '' : ` --server ${server.includes('[') ? `"${server}"` : server}`
}

export function hookCommand(agent: Agent, server?: string): string {
  return `groundplan hook ${agent}${serverFlag(server)}`
}

export function initCommand(agent: Agent, server: string): string {
  return `groundplan init --agent ${agent}${serverFlag(server)}`
}

/** For a shell's profile. MCP clients read the first variable, and the hook only the second. */
export function tokenLines(server: string, token: string): string {
  const board = server.replace('://', () => '://$GROUNDPLAN_TOKEN@')
  return `export GROUNDPLAN_TOKEN=${token}\nexport GROUNDPLAN_BOARD="${board}"`
}

/** One entry of the list `hooks[event]`. */
export function hookGroup({ matcher, handler }: HookSetting, command: string): object {
  return { matcher, hooks: [{ type: 'command', command, ...handler }] }
}

export function mcpEntry(agent: Agent, server: string): { url: string } {
  return { url: `${server}/api/mcp`, ...AGENT_SETTINGS[agent].mcp.fields }
}

export function mcpTable(entry: object): string {
  const fields = Object.entries(entry).map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
  return ['[mcp_servers.groundplan]', ...fields].join('\n')
}

/** The lines for AGENTS.md stand between these, so that a later run finds them. */
export const INSTRUCTION_MARKS = ['<!-- groundplan -->', '<!-- /groundplan -->'] as const

export function agentInstructions(server?: string): string {
  const checking = [
    '- Groundplan checks each plan against this repository. Name files by their whole paths, and say which are new.',
    '- If it sends a plan back, mend what it names and present the whole plan again.',
    '- To check a plan outside plan mode, run `groundplan audit FILE --repo .`.',
  ]
  const reviewing = [
    `- Plans are reviewed on the board at ${server ?? ''}, which the \`groundplan\` MCP server reaches. Do not start one that waits for its sign-off.`,
    '- To carry a plan out, find it with `list_plans` and read its reviews with `read_plan`. Take each task with `claim_next_task`, and finish it with `report_progress`.',
  ]
  const lines = [...checking, ...(server === undefined ? [] : reviewing)].join('\n')
  return [INSTRUCTION_MARKS[0], '## Plans', lines, INSTRUCTION_MARKS[1]].join('\n\n')
}

/** What `groundplan init` writes where there is nothing yet, by file. */
export function agentFiles(agent: Agent, server: string): Record<string, string> {
  const { hook, mcp } = AGENT_SETTINGS[agent]
  const hooks = hook && { hooks: { [hook.event]: [hookGroup(hook, hookCommand(agent, server))] } }
  const entry = mcpEntry(agent, server)
  const json = (value: object | undefined): string => JSON.stringify(value, null, 2)
  return {
    ...(hook && { [hook.file]: json(hooks) }),
    [mcp.file]: mcp.file.endsWith('.toml')
      ? mcpTable(entry)
      : json({ ...(hook?.file === mcp.file && hooks), mcpServers: { groundplan: entry } }),
    'AGENTS.md': agentInstructions(server),
  }
}
