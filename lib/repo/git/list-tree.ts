import { runGit } from './run-git'

export interface TreeEntry {
  path: string
  blob: string
  isSymlink: boolean
}

/** Every file of a commit, in git's order. Submodules are left out. */
export async function listTree(gitDir: string, commit: string, signal?: AbortSignal): Promise<TreeEntry[]> {
  const output = await runGit({ gitDir, args: ['ls-tree', '-r', '-z', '--full-tree'], values: [commit], signal })
  const entries: TreeEntry[] = []
  for (const record of output.toString().split('\0')) {
    // "<mode> blob <id>\t<path>"
    if (!record.startsWith('blob', 7)) continue
    const tab = record.indexOf('\t')
    entries.push({ path: record.slice(tab + 1), blob: record.slice(12, tab), isSymlink: record.startsWith('120000') })
  }
  return entries
}
