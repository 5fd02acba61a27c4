export type ClaimedPath =
  /** A `file` may still turn out to be a folder that was typed without its slash. */
  | { kind: 'file' | 'folder' | 'glob'; path: string }
  /** Absolute, a URL, or climbing above the top of the repository. `path` is what was typed, tidied. */
  | { kind: 'outside'; path: string }
  /** Nothing that names a path, or the top of the repository itself. */
  | { kind: 'empty'; path: '' }

// A tab or a line break inside a name may be the file's own.
const INVISIBLE = /(?![\t\n\r])[\p{Cc}\u200B\u2060\uFEFF]/gu
const WRAPPED = /^(?:`+([^`]*)`+|"([^"]*)"|'([^']*)')(?::\d.*|#L\d.*| .*)?$/
const LINE_SUFFIX = /(?::L?\d+(?:[-–:,]L?\d+)*|#L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?| \(lines? \d+(?:[-–]\d+)?\))$/
const ELSEWHERE = /^(?:\/|~\/|~$|[a-z]:\/|[a-z][a-z\d+.-]*:\/\/)/i
// Brackets and parentheses alone make no glob: routes such as app/(shop)/[id]/page.tsx are real names.
const GLOB = /[*?]|\{[^{}]*,[^{}]*\}/

function unwrap(typed: string): string {
  const text = typed.replace(INVISIBLE, '').trim()
  const [, ticked, doubleQuoted, singleQuoted] = WRAPPED.exec(text) ?? []
  return (ticked ?? doubleQuoted ?? singleQuoted ?? text).trim().replace(LINE_SUFFIX, '').replaceAll('\\', '/')
}

/** Reads a path as a person typed it in a unit. The result has no `./`, final slash, backticks or line suffix. */
export function readClaimedPath(typed: string): ClaimedPath {
  const text = unwrap(typed)
  if (ELSEWHERE.test(text)) return { kind: 'outside', path: text }

  const segments: string[] = []
  for (const segment of text.split('/')) {
    if (segment === '' || segment === '.') continue
    if (segment !== '..') segments.push(segment)
    else if (segments.pop() === undefined) return { kind: 'outside', path: text }
  }

  const path = segments.join('/')
  if (path === '') return { kind: 'empty', path }
  if (GLOB.test(path)) return { kind: 'glob', path }
  return { kind: /\/\.{0,2}$/.test(text) ? 'folder' : 'file', path }
}
