import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { FileIntent } from '@/lib/engine/artifacts/design'
import { isBlank } from '@/lib/engine/limits'
import { intentOf } from './read-units'
import { readLabel } from './unit-fields'

/** `intent` is null unless the list says it. */
export interface PastedFile {
  path: string
  intent: FileIntent | null
}

const MARKER = /^\s*(?:>\s*)*(?:(?:[-+*•◦▪‣·–]|\d{1,3}[.)])(?:\s+|$))?(?:\[[ xX]?\]\s+)?/
const FENCE = /^\s*(?:```|~~~)[\w-]*\s*$/
/** What git and a shell print around the paths. */
const CHATTER =
  /^(?:[$%] |#|\(.*\)$|On branch |HEAD detached |Your branch |and have \d|No commits yet|no changes added|nothing (?:added|to commit)|\d+ files? changed)/
const LONG_STATUS = /^(?:modified|deleted|new file|renamed|copied|typechange|both \w+|\w+ by \w+):\s+/
const SHORT_STATUS = /^(?:[MADRCTU]{1,2}|\?\?|[RC]\d{3})[ \t]+/
const DIFF_STAT = /\s+\|\s+(?:\d+ ?[+-]*|Bin\b.*)$/
const REMARK = /\s+(?:\([^()]*\)|[-—–#] .*|\/\/ .*)$|:\s.*$/
const QUOTED = /`([^`]+)`|"((?:[^"\\]|\\.)+)"|(?<!\w)'([^']+)'(?!\w)/g
const FILE_END = /\.[\w-]*[a-z][\w-]*(?::\d+)*$|\/$/i

function linesIn(text: string): string[] {
  return text.split(/\r\n?|[\n\u2028\u2029]/).filter((line) => !isBlank(line) && !FENCE.test(line))
}

/** A row for each line, without its bullet. In a list with bullets, an indented line goes on with the one above. */
export function readPastedLines(text: string): string[] {
  const rows: string[] = []
  let isInItem = false
  for (const line of linesIn(text)) {
    const marker = MARKER.exec(line)?.[0] ?? ''
    const words = line.slice(marker.length).trim()
    const goesOn: boolean = isInItem && marker !== '' && isBlank(marker)
    rows.push(goesOn ? `${rows.pop() ?? ''} ${words}`.trim() : words)
    isInItem = goesOn || !isBlank(marker)
  }
  return rows.filter((row) => !isBlank(row))
}

/** Git writes the bytes of an unusual name in octal. */
function fromGitQuotes(text: string): string {
  if (!/\\[0-3]\d\d/.test(text)) return text.replace(/\\(["\\])/g, '$1')
  return text.replace(/(?:\\[0-3]\d\d)+/g, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.split('\\').slice(1), (digits) => parseInt(digits, 8))),
  )
}

function isPathLike(text: string): boolean {
  return FILE_END.test(text) || /^\S+\/\S+$/.test(text)
}

/** A separator counts only where every piece is a path of its own, so "My Notes/to do.md" stays whole. */
function splitPaths(text: string): string[] {
  const byCommas = text.split(/\s*(?:[,;](?![^{]*\})(?: and )?|\t|(?<=\.\w+|file) and )\s*/).filter(Boolean)
  const isList = byCommas.every((piece) => isPathLike(piece) || /^\w+file$|^[A-Z]+$/.test(piece))
  return (isList ? byCommas : [text]).flatMap((piece) => {
    const words = piece.split(/(?<!\\)\s+/)
    return words.every((word) => FILE_END.test(word)) ? words : piece.replaceAll('\\ ', ' ')
  })
}

function pathsIn(text: string): string[] {
  const linked = text.replace(/\[([^\]]+)\]\([^)]*\)/g, '$1').replace(/\*\*(\S[^*]*\w)\*\*(?!\/)/g, '$1')
  const isQuoted = /^\[?\s*[`"']/.test(linked) || linked.includes('`')
  const quoted = isQuoted ? [...linked.matchAll(QUOTED)] : []
  const spans = quoted.map(([, ticked, double, single = '']) => ticked ?? (double ? fromGitQuotes(double) : single))
  // Later spans may be names in a remark, such as `retry()`.
  if (spans.length > 0) return spans.filter((span, at) => at === 0 || isPathLike(span))
  return splitPaths(linked.replace(DIFF_STAT, '').replace(REMARK, '').trim())
}

function filesOfStatus(status: string, rest: string): PastedFile[] {
  const as = (intent: FileIntent | null, text = ''): PastedFile[] => {
    const quoted = /^"(.*)"$/.exec(text)?.[1]
    return [{ path: quoted === undefined ? text : fromGitQuotes(quoted), intent }]
  }
  const [from, to] = rest.split(/ -> |\t/)
  if (to !== undefined) return [...(/^r/i.test(status) ? as('delete', from) : []), ...as(null, to)]
  // Whether any other is new is for the repository to say: it may have been committed since.
  return as(/^(?:[MA]?D|deleted:)\s/.test(status) ? 'delete' : null, rest)
}

/** The paths in a list as people paste one: from Markdown, a chat, `git status`, `git diff` or `ls`. */
export function readPastedFiles(text: string): PastedFile[] {
  let heading: FileIntent | null = null
  const files = linesIn(text).flatMap((raw): PastedFile[] => {
    const line = raw.replace(MARKER, '').trim()
    const status = (LONG_STATUS.exec(line) ?? SHORT_STATUS.exec(line))?.[0]
    if (status) return filesOfStatus(status, line.slice(status.length))
    const label = /[:：]/.test(line) ? readLabel(line) : null
    const intent = intentOf(label?.field) ?? null
    if (label?.value === '' || line.endsWith(':')) {
      heading = intent
      return []
    }
    if (CHATTER.test(line) || /^[[\]]$/.test(line)) return []
    const listed = label?.field ? label.value : line
    return pathsIn(listed).map((path) => ({ path, intent: intent ?? heading }))
  })
  const tidied = files.flatMap(({ path: typed, intent }): [string, PastedFile][] => {
    const { kind, path } = readClaimedPath(typed)
    return kind === 'empty' ? [] : [[path, { path: kind === 'folder' ? `${path}/` : path, intent }]]
  })
  return [...new Map(tidied).values()]
}
