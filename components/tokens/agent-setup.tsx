import { useState, type ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { Select } from '@/components/ui/field'
import { AGENT_SETTINGS, agentFiles, initCommand, tokenLines, type Agent } from '@/lib/formats/agent-settings'

interface Recipe {
  name: string
  /** Set if `groundplan init` knows it. */
  agent?: Agent
  where: string
  text: (server: string, token: string) => string
}

const IN_A_TERMINAL = 'Run this in a terminal, in your project’s folder.'

function remote(server: string, token: string): object {
  return { url: `${server}/api/mcp`, headers: { Authorization: `Bearer ${token}` } }
}

const RECIPES: [Recipe, ...Recipe[]] = [
  {
    name: 'Claude Code',
    agent: 'claude-code',
    where: IN_A_TERMINAL,
    text: (server, token) =>
      `claude mcp add --transport http groundplan ${server}/api/mcp --header "Authorization: Bearer ${token}"`,
  },
  {
    name: 'Codex',
    agent: 'codex',
    where: 'Run this in a terminal, and keep the first line in your shell’s profile.',
    text: (server, token) =>
      `export GROUNDPLAN_TOKEN=${token}\ncodex mcp add groundplan --url ${server}/api/mcp --bearer-token-env-var GROUNDPLAN_TOKEN`,
  },
  {
    name: 'Cursor',
    agent: 'cursor',
    where: 'Add this to ~/.cursor/mcp.json.',
    text: (server, token) => JSON.stringify({ mcpServers: { groundplan: remote(server, token) } }, null, 2),
  },
  {
    name: 'Gemini CLI',
    agent: 'gemini',
    where: 'Run this in a terminal.',
    text: (server, token) =>
      `gemini mcp add --scope user --transport http groundplan ${server}/api/mcp --header "Authorization: Bearer ${token}"`,
  },
  {
    name: 'VS Code',
    where: 'Run “MCP: Open User Configuration”, and add this.',
    text: (server, token) =>
      JSON.stringify({ servers: { groundplan: { type: 'http', ...remote(server, token) } } }, null, 2),
  },
  {
    name: 'curl',
    where: 'The REST API takes the same token.',
    text: (server, token) => `curl -H "Authorization: Bearer ${token}" ${server}/api/v1/plans`,
  },
]

function Lines({ title, text, hint }: { title: string; text: string; hint?: string }): ReactNode {
  return (
    <div role="group" aria-label={title} className="space-y-1">
      <div className="flex items-center justify-between gap-2">
        <span className="min-w-0 font-medium wrap-anywhere">{title}</span>
        <CopyButton key={text} text={text}>
          Copy<span className="sr-only">: {title}</span>
        </CopyButton>
      </div>
      <pre className="rounded-md bg-hover p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap">{text}</pre>
      {hint && <p className="text-xs text-muted">{hint}</p>}
    </div>
  )
}

function RepositorySetup({ agent, server, token }: { agent: Agent; server: string; token: string }): ReactNode {
  const gives = AGENT_SETTINGS[agent].hook
    ? 'Every plan that the agent writes is then checked and put on this board.'
    : 'This agent has no plan hook, so it submits its plans over MCP.'
  return (
    <div className="space-y-2">
      <Lines
        title="Set up a repository"
        text={`${tokenLines(server, token)}\n${initCommand(agent, server)}`}
        hint={`Run this in your clone, and keep the first two lines in your shell’s profile. ${gives}`}
      />
      <details>
        <summary className="cursor-pointer text-xs text-accent">What it writes, to add by hand</summary>
        <div className="mt-2 space-y-3">
          {Object.entries(agentFiles(agent, server)).map(([file, text]) => (
            <Lines key={file} title={file} text={text} />
          ))}
        </div>
      </details>
    </div>
  )
}

/** What to paste into each coding agent. The token goes into no file that a project would commit. */
export function AgentSetup({ server, token = 'YOUR_TOKEN' }: { server: string; token?: string }): ReactNode {
  const [chosen, setChosen] = useState('')
  const { name, agent, where, text } = RECIPES.find((recipe) => recipe.name === chosen) ?? RECIPES[0]
  return (
    <div className="space-y-4">
      <div className="w-fit">
        <Select aria-label="Agent" value={name} onChange={({ target }) => setChosen(target.value)}>
          {RECIPES.map((recipe) => (
            <option key={recipe.name}>{recipe.name}</option>
          ))}
        </Select>
      </div>
      {agent && <RepositorySetup agent={agent} server={server} token={token} />}
      <Lines title={agent ? 'Or add only the MCP tools' : 'Connect it'} text={text(server, token)} hint={where} />
    </div>
  )
}
