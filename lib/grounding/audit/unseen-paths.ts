import ignore, { type Ignore } from 'ignore'
import { folderOf, inFolder } from '@/lib/text/paths'
import type { AuditSource } from './audit-source'

const MOST_RULES = 2_000
/** What a working copy has and git does not. */
const UNTRACKED =
  /(?:^|\/)(?:\.env(?!\.(?:example|sample|template))[\w.]*$|(?:node_modules|dist|\.next|\.git|\.venv|coverage)\/)/

/** Tells the paths that may be there although no commit lists them: in a submodule, or ignored by git. */
export function unseenPathFinder({ read, tree }: AuditSource): (path: string) => Promise<boolean> {
  const rules = new Map<string, Ignore>()
  async function rulesIn(folder: string): Promise<Ignore> {
    const known = rules.get(folder)
    if (known) return known
    const lines = ((await read(inFolder(folder, '.gitignore'))) ?? '').split(/\r?\n/, MOST_RULES)
    // Each star multiplies the time that a pattern can take.
    const made = ignore({ ignorecase: false, allowRelativePaths: true }).add(
      lines.filter((line) => line.split(/\*+/).length < 6),
    )
    rules.set(folder, made)
    return made
  }

  return async (path) => {
    const modules = ((await read('.gitmodules')) ?? '').matchAll(/^[ \t]*path ?= ?(\S+)/gm)
    if (UNTRACKED.test(path) || [...modules].some(([, module]) => path.startsWith(`${module}/`))) return true
    const home = folderOf(path.replace(/\/$/, ''))
    for (let folder = home; ; folder = folderOf(folder)) {
      const { length } = inFolder(folder, '')
      const own = await rulesIn(folder)
      // An ignored folder that is committed all the same can be checked.
      const isCommitted = home.length > length && tree.folders.has(home) && own.ignores(`${home.slice(length)}/`)
      if (!isCommitted && own.ignores(path.slice(length))) return true
      if (folder === '') return false
    }
  }
}
