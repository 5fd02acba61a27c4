import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'

/** What a folder or a glob stands for. Both are null for a file. */
export interface Reach {
  /** The folder that holds all of it, with a final slash. Empty for the top of the repository. */
  root: string | null
  /** A regular expression that PostgreSQL and JavaScript read alike. */
  pattern: string | null
}

const WILDCARD = /((?<=^|\/)\*{2,}(?:\/|$)|\*+|\?|\{[^{}]*,[^{}]*\})/

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

function globSource(glob: string): string {
  const parts = glob.split(WILDCARD).map((part, index) => {
    if (index % 2 === 0) return literal(part)
    if (part.startsWith('{')) return `(?:${part.slice(1, -1).split(',').map(globSource).join('|')})`
    if (part === '?') return '[^/]'
    if (part.endsWith('/')) return '(?:.*/)?'
    return part.length > 1 && glob.endsWith(part) ? '.*' : '[^/]*'
  })
  return parts.join('')
}

export function reachOf(typed: string): Reach {
  const { kind, path } = readClaimedPath(typed)
  if (kind === 'glob') {
    const [fixed = ''] = path.split(WILDCARD)
    return { root: fixed.slice(0, fixed.lastIndexOf('/') + 1), pattern: `^${globSource(path)}$` }
  }
  // A name without an extension may be a folder that was typed without its slash.
  const mayBeFolder = kind === 'folder' || (kind === 'file' && !/[^/]\.[^/]+$/.test(path))
  return mayBeFolder ? { root: `${path}/`, pattern: `^${literal(path)}/` } : { root: null, pattern: null }
}
