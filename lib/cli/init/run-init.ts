import { isUtf8 } from 'node:buffer'
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join, resolve, sep } from 'node:path'
import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'
import { createTwoFilesPatch } from 'diff'
import { originOf } from '@/lib/cli/board-address'
import { printable } from '@/lib/cli/commands/plan-file'
import { errorMessage } from '@/lib/cli/launch-error'
import { refuse } from '@/lib/engine/refusal'
import {
  AGENT_SETTINGS,
  agentInstructions,
  AGENTS,
  HOOK_AGENTS,
  mcpEntry,
  tokenLines,
  type Agent,
} from '@/lib/formats/agent-settings'
import { findWorkTree } from '@/lib/repo/git/work-tree'
import { countOf, listOf } from '@/lib/text/wording'
import {
  serverOfHook,
  serverOfInstructions,
  withHook,
  withInstructions,
  withJsonServer,
  withTomlServer,
} from './edit-settings'

export interface InitOptions {
  agent?: Agent[]
  server?: string
  repo: string
  yes?: boolean
  dryRun?: boolean
}

interface Terminal {
  stdin: Readable
  stdout: Writable
  stderr: Writable
}

interface Change {
  /** Null if there is no such file. */
  before: string | null
  after: string
}

/** A link in a repository that someone else wrote could lead to any of this person's files. */
function leavesRepository(root: string, file: string): boolean {
  if (!lstatSync(file, { throwIfNoEntry: false })) return leavesRepository(root, dirname(file))
  return !existsSync(file) || !`${realpathSync(file)}${sep}`.startsWith(`${realpathSync(root)}${sep}`)
}

/** Gives a file's text with plain line ends, and names the file in whatever is refused. */
function inFile<Value>(root: string, name: string, use: (text: string, saved: string | null) => Value): Value {
  const file = join(root, name)
  try {
    if (leavesRepository(root, file)) refuse('invalid', 'It is a link that leads out of the repository.')
    const bytes = existsSync(file) ? readFileSync(file) : null
    if (bytes && (!isUtf8(bytes) || bytes.includes(0))) refuse('invalid', 'It is not saved as UTF-8.')
    const saved = bytes?.toString() ?? null
    return use(plain(saved ?? ''), saved)
  } catch (error) {
    refuse('invalid', `${name}: ${errorMessage(error)} Nothing was written. Mend that, and run this again.`)
  }
}

const plain = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')

function savedLike(saved: string | null, text: string): string {
  return (
    (saved?.startsWith('\uFEFF') ? '\uFEFF' : '') + (saved?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text)
  )
}

function agentsInUse(root: string): readonly Agent[] {
  const used = AGENTS.filter((agent) =>
    [root, homedir()].some((at) => existsSync(join(at, AGENT_SETTINGS[agent].folder))),
  )
  return used.length > 0 ? used : HOOK_AGENTS
}

/** So that a run without --server takes nothing away. Cursor has no hook to keep it in. */
function earlierServer(root: string): string | undefined {
  const found = (file: string, read: (text: string) => string | undefined): string[] => {
    try {
      return [originOf(inFile(root, file, read) ?? '')]
    } catch {
      // It names none. A file that cannot be changed is refused when its turn comes.
      return []
    }
  }
  const inHooks = AGENTS.flatMap((agent) => {
    const { hook } = AGENT_SETTINGS[agent]
    return hook ? found(hook.file, (text) => serverOfHook(text, agent)) : []
  })
  return [...inHooks, ...found('AGENTS.md', serverOfInstructions)][0]
}

function changesFor(root: string, agents: readonly Agent[], server: string | undefined): [string, Change][] {
  const changes = new Map<string, Change>()
  const edit = (name: string, change: (text: string) => string): void =>
    inFile(root, name, (onDisk, before) => {
      const text = plain(changes.get(name)?.after ?? onDisk)
      const edited = change(text)
      if (edited !== text) changes.set(name, { before, after: savedLike(before, edited) })
    })
  for (const agent of agents) {
    const { hook, mcp } = AGENT_SETTINGS[agent]
    if (hook) edit(hook.file, (text) => withHook(text, agent, hook, server))
    const withServer = mcp.file.endsWith('.toml') ? withTomlServer : withJsonServer
    if (server !== undefined) edit(mcp.file, (text) => withServer(text, mcpEntry(agent, server)))
  }
  edit('AGENTS.md', (text) => withInstructions(text, agentInstructions(server)))
  return [...changes]
}

function diffOf([name, { before, after }]: [string, Change]): string {
  const patch = createTwoFilesPatch(before === null ? '/dev/null' : name, name, plain(before ?? ''), plain(after))
  return printable(patch.slice(patch.indexOf('---')).replaceAll('\t', '  '))
}

async function isConfirmed({ stdin, stdout }: Terminal, question: string): Promise<boolean> {
  stdout.write(`${question} [y/N] `)
  const lines = createInterface({ input: stdin })
  const answer = await lines[Symbol.asyncIterator]().next()
  lines.close()
  return !answer.done && /^y(?:es)?$/i.test(answer.value.trim())
}

function nextSteps(agents: readonly Agent[], server: string | undefined): string[] {
  const isOnPath = (process.env.PATH ?? '')
    .split(delimiter)
    // npm and npx add their own folders, for this one command.
    .some((folder) => !folder.includes('node_modules') && existsSync(join(folder, 'groundplan')))
  return [
    'Commit these files to give your team the same setup.',
    !isOnPath && 'The hook runs `groundplan`, which is not on your PATH. In a clone of Groundplan, run `npm link`.',
    server === undefined
      ? 'Plans are checked on this machine only. To review them on a board, run this again with --server.'
      : `Each person makes a token under Settings → Tokens at ${server}, and keeps these in their shell’s profile:\n${tokenLines(server, 'TOKEN')}`,
    agents.includes('codex') && 'Codex runs a new hook only once you have trusted it, with /hooks.',
    agents.includes('cursor') && 'Cursor has no plan hook, so it gets only the MCP entry and AGENTS.md.',
  ].filter((line) => line !== false)
}

/** Returns the exit code. */
export async function runInit(options: InitOptions, terminal: Terminal): Promise<number> {
  const print = (...lines: string[]): void => void terminal.stdout.write(`${lines.join('\n')}\n`)
  try {
    const { root } = await findWorkTree(resolve(options.repo))
    const server = options.server ? originOf(options.server) : earlierServer(root)
    const agents = options.agent ?? agentsInUse(root)
    const names = listOf(agents.map((agent) => AGENT_SETTINGS[agent].name))
    const changes = changesFor(root, agents, server)
    if (changes.length === 0) {
      print(`${root} is already set up for ${names}.`)
      return 0
    }
    print(`These changes set ${root} up for ${names}:`, '', ...changes.map(diffOf))
    if (options.dryRun) return 0
    const files = countOf(changes.length, 'file')
    if (!options.yes && !(await isConfirmed(terminal, `Write ${files}?`))) {
      print('', 'Nothing was written. To write without being asked, add --yes.')
      return 1
    }
    // Worked out again, since a file may have been edited while the question was open.
    for (const [name, { after }] of changesFor(root, agents, server)) {
      mkdirSync(dirname(join(root, name)), { recursive: true })
      writeFileSync(join(root, name), after)
    }
    print(`Wrote ${files}.`, ...nextSteps(agents, server))
    return 0
  } catch (error) {
    terminal.stderr.write(printable(`${errorMessage(error)}\n`))
    return 1
  }
}
