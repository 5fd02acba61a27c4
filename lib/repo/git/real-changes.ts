import { decodeNames } from './path-names'
import { runGit } from './run-git'

export interface RealChange {
  path: string
  kind: 'create' | 'modify' | 'delete'
}

/** From one commit to another. `from` is null where `to` has no parent. */
export interface Span {
  from: string | null
  to: string
}

const KINDS: Record<string, RealChange['kind']> = { A: 'create', D: 'delete' }
// Indentation can be the whole of a fix, so only space that no language reads is ignored.
const DIFF = ['-r', '-z', '--raw', '--numstat', '--no-renames', '--ignore-space-at-eol', '--ignore-blank-lines']

/** The files that each span changes by more than blank lines and trailing space, by its `to`. Ids must be full ones. */
export async function realChanges(
  gitDir: string,
  spans: Span[],
  signal?: AbortSignal,
): Promise<Map<string, RealChange[]>> {
  const changes = new Map(spans.map(({ to }) => [to, new Map<string, RealChange>()]))
  if (spans.length === 0) return new Map()
  const stdin = spans.map(({ from, to }) => (from === null ? `${to}\n` : `${to} ${from}\n`)).join('')
  const output = await runGit({ gitDir, args: ['diff-tree', '--stdin', '--root', ...DIFF], stdin, signal })
  const fields = decodeNames(output).split('\0')
  let current: Map<string, RealChange> | undefined
  // An id is followed by each file's modes, status and path, and then by each file's counts of lines.
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] ?? ''
    const [, oldMode, newMode, status = ''] = /^:(\d+) (\d+) \w+ \w+ (\w)/.exec(field) ?? []
    const [, counts, path = ''] = /^(\S+\t\S+)\t(.*)$/s.exec(field) ?? []
    if (oldMode !== undefined) {
      const named = fields[++at] ?? ''
      if (oldMode !== newMode) current?.set(named, { path: named, kind: KINDS[status] ?? 'modify' })
    } else if (counts === undefined) current = changes.get(field)
    else if (counts !== '0\t0' && !current?.has(path)) current?.set(path, { path, kind: 'modify' })
  }
  return new Map([...changes].map(([id, own]) => [id, [...own.values()].sort((a, b) => (a.path < b.path ? -1 : 1))]))
}

/** Where two lines of history parted, or null if this clone holds no such commit. */
export async function mergeBase(gitDir: string, one: string, other: string): Promise<string | null> {
  const output = await runGit({ gitDir, args: ['merge-base'], values: [one, other], okExitCodes: [1] })
  return output.toString().trim() || null
}

/** The last commit before a file was added, as seen from `commit`; the first commit, if it always was there. */
export async function commitBefore(gitDir: string, commit: string, path: string): Promise<string | null> {
  const args = ['log', '--max-count=1', '--diff-filter=A', '--no-renames', '--format=%H %P']
  const [id, parent] = (await runGit({ gitDir, args, values: [commit], paths: [path] })).toString().trim().split(' ')
  return parent || id || null
}
