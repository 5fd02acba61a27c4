import type { AuditFinding, ImportedFile } from '@/lib/engine/import/imported-plan'
import { nameOf } from '@/lib/text/paths'
import { readGsdFrontmatter } from './gsd-frontmatter'
import type { ImportFormat } from './import-format'
import { listedFiles } from './listed-files'
import { commandFiles, distinctFiles, mentionedFiles } from './mentioned-files'
import { checkTaskCount, newTask, unreadable, withoutFences, type Reading, type ReadTask } from './reading'
import { meaningOf, UNKNOWN } from './wording'

const OPENING = /^\s{0,40}(?:<tasks>\s{0,9})?<task(?:\s[^>]*)?>/i
/** A test-first plan has this in place of tasks. */
const FEATURE = /^\s{0,40}<feature>/i
const CLOSING = /<\/(?:task|feature)>/i

interface Element {
  text: string
  line: number
}

/** The file is not XML: its elements hold code with tags of its own. So each is found by its name alone. */
function element(block: Element, ...names: string[]): Element | null {
  for (const name of names) {
    const opening = new RegExp(`<${name}>`, 'i').exec(block.text)
    if (!opening) continue
    const rest = block.text.slice(opening.index + opening[0].length)
    const end = rest.search(new RegExp(`</${name}>`, 'i'))
    const line = block.line + block.text.slice(0, opening.index).split('\n').length - 1
    return { text: end === -1 ? (rest.split('\n')[0] ?? '') : rest.slice(0, end), line }
  }
  return null
}

function textOf(block: Element, ...names: string[]): string {
  return element(block, ...names)?.text.trim() ?? ''
}

function isGsd(lines: string[]): boolean {
  return withoutFences(lines).some((line) => OPENING.test(line) || /^\s{0,40}<(?:tasks|feature)>\s*$/i.test(line))
}

/** Fences inside an action are often unbalanced, so only a task that is still open can hold another's opening as code. */
function taskBlocks(lines: string[], opening: RegExp): (Element & { isClosed: boolean })[] {
  const blocks: (Element & { isClosed: boolean })[] = []
  let isFenced = false
  for (const [index, line] of lines.entries()) {
    const last = blocks.at(-1)
    if (/^\s{0,40}(?:```|~~~)[^`]*$/.test(line)) isFenced = !isFenced
    else if (/<\/(?:action|implementation)>\s*$/i.test(line.slice(-40)) && !/<action>/i.test(line)) isFenced = false
    const opens = !isFenced && opening.test(line)
    if (opens) checkTaskCount(blocks.push({ text: '', line: index + 1, isClosed: false }))
    const open = opens ? blocks.at(-1) : last
    if (!open || open.isClosed) continue
    open.text += `${line}\n`
    open.isClosed = !isFenced && CLOSING.test(line)
  }
  return blocks
}

function linesOf(block: Element | null): Element[] {
  return withoutFences(block?.text.split('\n') ?? []).map((text, at) => ({
    text: text.trim(),
    line: (block?.line ?? 1) + at,
  }))
}

function optionsOf({ text }: Element): string {
  const names = text
    .split(/<option[ >]/i)
    .slice(1)
    .map((option) => textOf({ text: option, line: 1 }, 'name'))
  return names.length > 0 ? `Options:\n${names.map((name) => `- ${name}`).join('\n')}` : ''
}

/** The paths that its steps and its checks name. */
function mentionsOf(block: Element): ImportedFile[] {
  const checks = linesOf(element(block, 'verify', 'how-to-verify')).flatMap(({ text, line }) =>
    commandFiles(text.replace(/<\/?\w+>/g, ' '), line),
  )
  const steps = linesOf(element(block, 'action', 'implementation'))
  return [...checks, ...steps.flatMap(({ text, line }) => mentionedFiles(text, line))]
}

/** The list does not say which files are new. The action may, and so may the name of a task with one file. */
function filesOf(block: Element, title: string): ImportedFile[] {
  const listed = linesOf(element(block, 'files')).flatMap(
    ({ text, line }) => listedFiles(text.replace(/^[-*] /, ''), line).files,
  )
  const action = linesOf(element(block, 'action', 'implementation'))
  const worded = distinctFiles(
    [{ text: title, line: 0 }, ...action].flatMap(({ text, line }) => mentionedFiles(text, line)),
  )
  const verbOf = (text = ''): string => /[a-z]+/i.exec(text)?.[0].toLowerCase() ?? ''
  const verbs = [title, action.find(({ text }) => text !== '')?.text].map((text) => meaningOf(verbOf(text)))
  const ofTask = verbs.find(({ basis, intent }) => basis === 'verb' && intent !== 'delete')
  const byPath = new Map(worded.filter(({ intent }) => intent !== 'unknown').map((file) => [file.path, file]))
  const files = distinctFiles(listed).map((file): ImportedFile => {
    if (file.intent !== 'unknown') return file
    const said = byPath.get(file.path) ?? byPath.get(nameOf(file.path))
    const { intent, basis } = said ?? (listed.length === 1 ? ofTask : undefined) ?? UNKNOWN
    // "Create the hook" says less of a listed file than "Create hook.ts" does.
    return { ...file, intent, basis: intent === 'create' && !said ? 'hint' : basis }
  })
  // The action may change a file that the list forgot.
  const forgotten = worded.filter(
    ({ path, intent, line }) =>
      intent === 'modify' && line > 0 && path.includes('/') && !files.some((file) => file.path.endsWith(path)),
  )
  return [...files, ...forgotten]
}

function readGsd(lines: string[]): Reading {
  const { files, findings: faults, ...frontmatter } = readGsdFrontmatter(lines)
  const findings: AuditFinding[] = [...faults]
  const tasks: ReadTask[] = []
  const mentions: ImportedFile[] = []
  const blocks = taskBlocks(lines, OPENING)
  for (const block of blocks.length > 0 ? blocks : taskBlocks(lines, FEATURE)) {
    const { line } = block
    const opening = lines[line - 1] ?? ''
    // The options of a decision have names too.
    const own = { ...block, text: block.text.replace(/<options?[ >].*<\/options?>/is, '') }
    const name = textOf(own, 'name', 'title', 'what-built', 'decision', 'action').split('\n')[0] ?? ''
    if (name === '') {
      findings.push(unreadable(line, opening, 'has no <name>, so it is not a task.'))
      continue
    }
    if (!block.isClosed) findings.push(unreadable(line, opening, 'is never closed with </task>.'))
    const [, id = String(tasks.length + 1), title = name] = /^Task (\d{1,4}[a-z]?)[:.] ?(.+)$/i.exec(name) ?? []
    const verify = textOf(block, 'verify', 'how-to-verify')
      .replace(/<\/?(?:automated|manual)>/g, '')
      .trim()
    const said = [textOf(block, 'action', 'context', 'implementation'), optionsOf(block), verify && `Verify: ${verify}`]
    mentions.push(...mentionsOf(block).slice(0, 500))
    tasks.push(
      newTask({
        id,
        title: /type=["']checkpoint/i.test(opening) && !/<name>/i.test(own.text) ? `Checkpoint: ${title}` : title,
        line,
        group: title,
        after: tasks.slice(-1).map((task) => task.id),
        files: filesOf(block, title),
        criterion: textOf(block, 'done', 'acceptance_criteria') || verify || textOf(block, 'behavior') || null,
        details: said.filter(Boolean).join('\n\n'),
      }),
    )
  }
  // What only the frontmatter lists goes with the first task, so that it is checked too.
  const named = new Set(tasks.flatMap((task) => task.files.map(({ path }) => path)))
  for (const file of files) if (!named.has(file.path)) tasks[0]?.files.push({ ...file, ...UNKNOWN })

  const overview = textOf({ text: lines.join('\n'), line: 1 }, 'objective')
  return { title: overview.split('\n')[0] ?? '', overview, tasks, mentions, findings, ...frontmatter }
}

export const gsd: ImportFormat = {
  id: 'gsd',
  name: 'GSD',
  place: /(?:^|\/)\.planning\/.+-PLAN\.md$/,
  read({ text }) {
    const lines = text.split('\n')
    return isGsd(lines) ? readGsd(lines) : null
  },
}
