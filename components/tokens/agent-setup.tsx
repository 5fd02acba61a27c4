import { useState, type ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { Select } from '@/components/ui/field'

interface Recipe {
  name: string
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
    where: IN_A_TERMINAL,
    text: (server, token) =>
      `claude mcp add --transport http groundplan ${server}/api/mcp --header "Authorization: Bearer ${token}"`,
  },
  {
    name: 'Codex',
    where: 'Run this in a terminal, and keep the first line in your shell’s profile.',
    text: (server, token) =>
      `export GROUNDPLAN_TOKEN=${token}\ncodex mcp add groundplan --url ${server}/api/mcp --bearer-token-env-var GROUNDPLAN_TOKEN`,
  },
  {
    name: 'Cursor',
    where: 'Add this to ~/.cursor/mcp.json.',
    text: (server, token) => JSON.stringify({ mcpServers: { groundplan: remote(server, token) } }, null, 2),
  },
  {
    name: 'Gemini CLI',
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

/** What to paste into each coding agent. None of it goes into a file that a project would commit. */
export function AgentSetup({ server, token = 'YOUR_TOKEN' }: { server: string; token?: string }): ReactNode {
  const [chosen, setChosen] = useState('')
  const recipe = RECIPES.find(({ name }) => name === chosen) ?? RECIPES[0]
  const text = recipe.text(server, token)
  return (
    <div className="space-y-2">
      <div className="flex items-center justify-between gap-2">
        <Select aria-label="Agent" value={recipe.name} onChange={({ target }) => setChosen(target.value)}>
          {RECIPES.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
        <CopyButton key={recipe.name} text={text}>
          Copy<span className="sr-only"> the lines for {recipe.name}</span>
        </CopyButton>
      </div>
      <pre className="rounded-md bg-hover p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap">{text}</pre>
      <p className="text-xs text-muted">{recipe.where}</p>
    </div>
  )
}
