import type { ImportedFile } from '@/lib/engine/import/imported-plan'
import type { Line } from '@/lib/formats/markdown/parse'
import { cellIn, readTables } from '@/lib/formats/markdown/table'
import { intentNamed, listedFiles } from './listed-files'
import { commandFiles, mentionedFiles } from './mentioned-files'
import { pathIn, withPlainPaths } from './path-shape'
import type { Block } from './scan-markdown'
import { lineageOf, linesUnder, type Section } from './sections'
import { amid, meaningOf, meaningOfOrder, UNKNOWN, type Meaning } from './wording'

const LABEL = /^[*_]{0,2}([a-z][\w /&-]{0,40}(?:\([^()]{0,40}\))?)(?:[*_]{0,2}:[*_]{0,2}|\.\*\*)(?:\s|$)/i
const BOX = /^\[.?\] /
const NAMES_FILES =
  /^(?:(?:target|main|source|test) )?(?:files?|path|location|where|archivos?|arquivos?|fichiers?|datei(?:en)?|pliki?)(?: ?\(s\)| \d+)?$/i
const REFERS = /\b(?:references?|patterns?|reuse[d]?|see|read|related|sources?|examples?|unchanged|context)\b/i
const SAYS_NEW = /\b(?:new|creat\w+|scaffold\w*|introduc\w+|extract\w*|generat\w+|initiali[sz]\w+|implement|write)\b/i
const SHELL = /^(?:bash|sh|shell|zsh|console|powershell|pwsh)$/i
/** A block that names no language holds commands where its lines open with one of these. */
const PROGRAM =
  /^\s*(?:\$ )?(?:npm|npx|pnpm|yarn|bun|node|pytest|python3?|uv|go|cargo|make|jq|grep|rg|cat|bash|sh|bundle|mix|dotnet) /
const DRAWN_NEW = /^[\s│├└─|`+-]*([\w.[][^\s]*)\s+\W{1,8}(?:new|create)\b/i
const LINES_READ_AHEAD = 6

/** What a heading, or a line that ends in a colon, says of the files listed under it. */
function meaningOfLabel(label: string): Meaning | null {
  const words = label.replace(/[*_]|:\W*$/g, '').replace(/^\W*\d[\d.]*\W+/, '')
  const intent = intentNamed(words.replace(/\((new|modif\w+|create\w*|delete\w*)\)/i, '$1'))
  if (intent !== 'unknown' && !/^change$|^files changed$|^changed files$/i.test(words))
    return { intent, basis: 'label' }
  if (/^(?:new|create|add)\b/i.test(words) && !words.includes('`')) return { intent: 'create', basis: 'hint' }
  if (/^(?:update|modify|edit)\b/i.test(words) && !/`|\b(?:or|and)\b|\//.test(words)) return meaningOf('update')
  return words.length < 50 && REFERS.test(words) ? { ...UNKNOWN, role: 'reference' } : null
}

/** Joins the lines of a wrapped paragraph. One that opens with a label, a box or a table's cell starts anew. */
function paragraphsOf(lines: Line[]): Line[] {
  const paragraphs: Line[] = []
  for (const line of lines) {
    const last = paragraphs.at(-1)
    const goesOn = line.kind === 'more' && !LABEL.test(line.text) && !/^[|[]/.test(line.text)
    if (last && goesOn && last.text.length < 2_000 && !last.text.endsWith(':')) last.text += `\n${line.text}`
    else paragraphs.push({ ...line, text: line.text.replace(BOX, '') })
  }
  return paragraphs
}

/** Whether this file is the first thing that its text says. */
function opens(text: string, { path }: ImportedFile): boolean {
  const opening = /^[^\p{L}\p{N}`]{0,6}(?:`[^`]+`(?:,? and |, ?| \+ )?)+|^\S+/u.exec(withPlainPaths(text))?.[0]
  return opening?.includes(path.replace(/^\/|\/$/g, '')) ?? false
}

/** A file that a label is over takes its meaning, unless its own line says that it is new or gone. */
function under(label: Meaning | null, file: ImportedFile): ImportedFile {
  const isOwn = file.basis === 'verb' && (file.intent === 'create' || file.intent === 'delete')
  if (!label || file.movedTo || (isOwn && label.intent !== file.intent)) return file
  if (label.role && file.intent !== 'unknown') return file
  const { role: _, ...rest } = file
  return { ...rest, ...label, ...(file.isDoubtful && { basis: 'hint' }) }
}

function filesOfRow(cells: string[], action: string, line: number, above: Meaning | null): ImportedFile[] {
  const at = cells.findIndex((cell) => mentionedFiles(cell, line).some((file) => opens(cell, file)))
  const notes = cells.filter((_, other) => other !== at)
  const intent = [action, ...notes]
    .map((cell) => intentNamed(cell.replace(/ [—–-] .*|:.*/, '')))
    .find((each) => each !== 'unknown' && each !== 'test')
  const said = intent ? { intent, basis: 'label' as const } : (above ?? meaningOfOrder(action || (cells[at + 1] ?? '')))
  return cells.flatMap((cell, index) =>
    mentionedFiles(cell, line).map((file) => {
      if (index !== at || !opens(cell, file)) return file
      return said ? under(said, file) : file.intent === 'unknown' ? { ...file, role: 'aside' } : file
    }),
  )
}

/** For the file that a step is about, its heading or its first orders may tell what no label does. */
function meaningOfStep(title: string, following: Line[]): Meaning | null {
  const words = (text: string): string => text.replace(/`[^`]*`/g, '`x`').replace(LABEL, '')
  const said = [title.replace(/^\W*(?:[a-z]+ )?\d[\d.]*[a-z]?\W+/i, ''), ...following.map(({ text }) => text)].map(
    words,
  )
  if (said.slice(0, 2).some((text) => SAYS_NEW.test(text.slice(0, 60)))) return null
  const isChange = (text: string): boolean =>
    meaningOfOrder(text)?.intent === 'modify' || /\b(?:existing|currently|lines? ~?\d)/i.test(text)
  return said.some(isChange) ? meaningOf('update') : null
}

function filesOfSection(section: Section): ImportedFile[] {
  const { heading, title } = section
  const paragraphs = paragraphsOf(section.lines)
  const rows = new Map(
    readTables(section.lines).flatMap((table) =>
      table.rows.map(({ number, cells }) => [number, { cells, action: cellIn(table, cells, /action|change|status/) }]),
    ),
  )
  const ofHeading = meaningOfLabel(title)
  const headings = lineageOf(section)
    .slice(0, 2)
    .flatMap((each) => (each.depth > 1 ? each.title : []))
  const asSubject = (file: ImportedFile, following: Line[]): ImportedFile =>
    file.intent === 'unknown' && !file.role ? under(meaningOfStep(title, following), file) : file
  const ofTitle = mentionedFiles(heading?.text ?? '', heading?.number ?? 1).map((file) => {
    const { role, ...named } = file
    const above = opens(title.replace(/^\d[\d.]*\W? /, ''), file) ? meaningOfLabel(section.parent?.title ?? '') : null
    const following = linesUnder(section).slice(0, LINES_READ_AHEAD)
    const subject = asSubject(under(above, role === 'aside' && !file.isDoubtful ? named : file), following)
    return amid(subject, ...headings, following[0]?.text.slice(0, 60) ?? '')
  })
  let label: { meaning: Meaning | null; column: number } | undefined
  const ofBody = paragraphs.flatMap(({ text, number, column, kind }, at) => {
    if (label && column <= label.column && !rows.has(number) && !text.startsWith('|')) label = undefined
    const above = label ? label.meaning : ofHeading
    const row = rows.get(number)
    const lead =
      kind === 'item' ? paragraphs.slice(Math.max(0, at - 30), at).findLast((line) => line.column < column) : undefined
    const around = [...headings, lead?.text.slice(-80) ?? '']
    if (row) return filesOfRow(row.cells, row.action, number, above).map((file) => amid(file, ...around, text))
    const files = mentionedFiles(text, number)
    const [opening = '', name = ''] = LABEL.exec(text) ?? []
    if (files.length === 0 && /(?::[*_]{0,2}|^\*\*[^*]+\*\*)$/.test(text)) {
      label = { meaning: meaningOfLabel(text) ?? (NAMES_FILES.test(name) ? above : null), column }
    }
    if (intentNamed(name) !== 'unknown' || /^(?:move|rename)$/i.test(name)) {
      const listed = listedFiles(text.replaceAll('\n', ' '), number).files
      const sure = listed.filter(({ basis, isDoubtful }) => basis === 'label' || isDoubtful)
      if (sure.length > 0) return [...sure, ...files.filter(({ path }) => !sure.some((file) => file.path === path))]
    }
    if (NAMES_FILES.test(name)) {
      const ahead = paragraphs.slice(at + 1, at + LINES_READ_AHEAD)
      // An order that names another file is about that one.
      const next = ahead.findIndex((line) => mentionedFiles(line.text, 1).some(({ role }) => !role))
      const following = next === -1 ? ahead : ahead.slice(0, next)
      return mentionedFiles(text.slice(opening.length), number).map(({ role, ...file }) => {
        const listed = role === 'reference' && !file.lastLine ? { ...file, role } : file
        return amid(asSubject(under(above, listed), following), ...around, following[0]?.text.slice(0, 60) ?? '')
      })
    }
    return files.map((file) => {
      if (!opens(text, file)) return /^[^`]{1,40}:/.test(text) ? amid(file, ...around) : file
      const below = paragraphs.slice(at + 1, at + LINES_READ_AHEAD)
      const end = kind === 'item' ? below.findIndex((line) => line.column <= column) : -1
      const orders = end === -1 ? below : below.slice(0, end)
      const isAlone = /^\W*`[^`]+`(?: \([^()]*\))?\W*$/.test(withPlainPaths(text)) && file.intent === 'unknown'
      const meaning = above ?? (isAlone ? meaningOfStep('', orders) : null)
      return amid(under(meaning, file), ...around, isAlone ? (orders[0]?.text ?? '') : '')
    })
  })
  return [...ofTitle, ...ofBody]
}

/** A drawing of folders may be all that says a file is new. */
function newInDrawings(code: Block[]): ImportedFile[] {
  return code.flatMap(({ text, line }) =>
    text.split('\n').flatMap((row, at): ImportedFile[] => {
      const path = pathIn(DRAWN_NEW.exec(row.slice(0, 300))?.[1] ?? '', 'code')
      return path === null ? [] : [{ path, line: line + at, intent: 'create', basis: 'verb', role: 'aside' }]
    }),
  )
}

/** Every path that a Markdown file names, by its line: in prose, lists, tables, links and shell commands. */
export function documentFiles(sections: Section[], code: Block[]): Map<number, ImportedFile[]> {
  const commands = code.flatMap(({ text, line, language }) =>
    text.split('\n').flatMap((command, at) => {
      const isCommand = SHELL.test(language) ? !/^\s*#/.test(command) : language === '' && PROGRAM.test(command)
      return isCommand ? commandFiles(command, line + at) : []
    }),
  )
  const byLine = new Map<number, ImportedFile[]>()
  for (const file of [...sections.flatMap(filesOfSection), ...commands, ...newInDrawings(code)]) {
    const others = byLine.get(file.line)
    if (others) others.push(file)
    else byLine.set(file.line, [file])
  }
  return byLine
}
