// The package's main file is UMD, which cannot be bundled.
import { applyEdits, modify, parse, type JSONPath, type ParseError } from 'jsonc-parser/lib/esm/main.js'
import { parse as parseToml, TomlError } from 'smol-toml'
import { refuse } from '@/lib/engine/refusal'
import {
  hookCommand,
  hookGroup,
  INSTRUCTION_MARKS,
  mcpTable,
  type Agent,
  type HookSetting,
} from '@/lib/formats/agent-settings'

const NAME = 'groundplan'
const [OPENING, CLOSING] = INSTRUCTION_MARKS
const SERVER_FLAG = / --server[ =]("[^"]*"|\S+)/

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length

/** The value at a path of objects, or undefined. Anything else on the way is refused, so that it is not overwritten. */
function valueAt(value: unknown, path: string[]): unknown {
  return path.reduce((at, key, depth) => {
    if (at === undefined || isObject(at)) return at?.[key]
    refuse('invalid', `${depth === 0 ? 'It' : `“${path.slice(0, depth).join('.')}”`} is not an object.`)
  }, value)
}

function readJson(text: string): unknown {
  const errors: ParseError[] = []
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  if (errors[0]) refuse('invalid', `Line ${lineAt(text, errors[0].offset)} is not valid JSON.`)
  return value
}

/** Comments, order and indentation stay as they are. */
function withValue(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const formattingOptions = {
    insertSpaces: !indent.startsWith('\t'),
    tabSize: indent.startsWith('\t') ? 4 : indent.length,
  }
  const whole = text.trim() === '' ? '{}\n' : text
  return applyEdits(whole, modify(whole, path, value, { formattingOptions }))
}

function ownHook(text: string, agent: Agent): { path: JSONPath; command: string } | undefined {
  const events = valueAt(readJson(text), ['hooks'])
  const isOwn = new RegExp(`${NAME}\\S* hook ${agent}\\b`)
  const entries = (list: unknown): [number, unknown][] => (Array.isArray(list) ? [...list.entries()] : [])
  for (const [event, groups] of Object.entries(isObject(events) ? events : {})) {
    for (const [at, group] of entries(groups)) {
      for (const [place, hook] of entries(isObject(group) && group.hooks)) {
        const command = isObject(hook) && hook.command
        if (typeof command === 'string' && isOwn.test(command))
          return { path: ['hooks', event, at, 'hooks', place, 'command'], command }
      }
    }
  }
  return undefined
}

/** The server that an earlier run gave the hook. */
export function serverOfHook(text: string, agent: Agent): string | undefined {
  return SERVER_FLAG.exec(ownHook(text, agent)?.command ?? '')?.[1]?.replaceAll('"', '')
}

/** A hook that is there keeps how it is started and its other flags. */
export function withHook(text: string, agent: Agent, setting: HookSetting, server: string | undefined): string {
  const [own, command] = [ownHook(text, agent), hookCommand(agent, server)]
  if (own) {
    if (server === undefined || server === serverOfHook(text, agent)) return text
    return withValue(text, own.path, own.command.replace(SERVER_FLAG, '') + (SERVER_FLAG.exec(command)?.[0] ?? ''))
  }
  const path = ['hooks', setting.event]
  const groups = valueAt(readJson(text), path)
  if (groups === undefined) return withValue(text, path, [hookGroup(setting, command)])
  if (!Array.isArray(groups)) refuse('invalid', `“${path.join('.')}” is not a list.`)
  return withValue(text, [...path, -1], hookGroup(setting, command))
}

/** Of an entry that is there, only the address changes. */
export function withJsonServer(text: string, entry: { url: string }): string {
  const path = ['mcpServers', NAME]
  const url = valueAt(readJson(text), [...path, 'url'])
  if (url === entry.url) return text
  return url === undefined ? withValue(text, path, entry) : withValue(text, [...path, 'url'], entry.url)
}

function tomlUrl(text: string): unknown {
  try {
    return valueAt(parseToml(text), ['mcp_servers', NAME, 'url'])
  } catch (error) {
    if (error instanceof TomlError) refuse('invalid', `Line ${error.line} is not valid TOML.`)
    throw error
  }
}

function appended(text: string, block: string): string {
  return `${text.trim() === '' ? '' : text.replace(/\n?\n?$/, '\n\n')}${block.trim()}\n`
}

export function withTomlServer(text: string, entry: { url: string }): string {
  const url = tomlUrl(text)
  if (url === entry.url) return text
  // The library writes a whole file anew, without its comments, so the text is edited and then read again.
  const edits =
    typeof url === 'string'
      ? text.split(url).map((_, at, parts) => parts.slice(0, at).join(url) + entry.url + parts.slice(at).join(url))
      : [appended(text, mcpTable(entry))]
  const works = (edited: string): boolean => {
    try {
      return tomlUrl(edited) === entry.url
    } catch {
      return false
    }
  }
  return edits.find(works) ?? refuse('invalid', `It has no place for a table [mcp_servers.${NAME}] with a url.`)
}

export function serverOfInstructions(text: string): string | undefined {
  return /https?:\/\/[^\s,]+/.exec(text.split(OPENING)[1]?.split(CLOSING)[0] ?? '')?.[0]
}

export function withInstructions(text: string, block: string): string {
  const [from, to] = [text.indexOf(OPENING), text.indexOf(CLOSING)]
  if (from < 0 && to < 0) return appended(text, block)
  if (from < 0 || to < from) refuse('invalid', `It must have ${OPENING} and then ${CLOSING}, or neither.`)
  return text.slice(0, from) + block + text.slice(to + CLOSING.length)
}
