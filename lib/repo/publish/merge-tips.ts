import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { GitError } from '@/lib/repo/git/git-error'
import { decodeNames } from '@/lib/repo/git/path-names'
import { readBlob } from '@/lib/repo/git/read-blobs'
import { mergeBase } from '@/lib/repo/git/real-changes'
import { runGit } from '@/lib/repo/git/run-git'
import { isDiskFull } from '@/lib/repo/remote/disk-full'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { withScratchFolder } from '@/lib/repo/remote/scratch-folder'
import { isPlainFile, type Entry } from './read-files'
import { indexLine, withIndex } from './scratch-index'

export interface Tips {
  /** The target branch's. */
  main: string
  /** Null while there is no such branch. */
  branch: string | null
}

export interface Merged {
  parents: string[]
  tree: string
  /** Paths that the two changed in ways that do not go together. The tree has the target branch's version. */
  conflicts: string[]
}

/** False too for a commit that the clone does not have. */
export async function contains(gitDir: string, tip: string, commit: string): Promise<boolean> {
  const args = ['merge-base']
  const output = await runGit({ gitDir, args, values: [tip, commit], okExitCodes: [1, 128] })
  return output.toString().trim() === commit
}

/** Merges a file line by line. Null when that cannot be done cleanly. */
async function mergeFile(gitDir: string, [base, main, branch]: (Entry | undefined)[]): Promise<Entry | null> {
  if (!base || !main || !branch || ![base, main, branch].every(isPlainFile)) return null
  return withScratchFolder(async (scratch) => {
    const files = []
    for (const [name, { id }] of Object.entries({ main, base, branch })) {
      const file = path.join(scratch, name)
      await writeFile(file, (await readBlob(gitDir, id)) ?? '')
      files.push(file)
    }
    try {
      const merged = await runGit({ gitDir, args: ['merge-file', '--stdout'], paths: files })
      const id = await runGit({ gitDir, args: ['hash-object', '-w', '--stdin'], stdin: merged })
      return { mode: main.mode === base.mode ? branch.mode : main.mode, id: id.toString().trim() }
    } catch (error) {
      if (error instanceof GitError && error.kind === 'failed' && !isDiskFull(error)) return null
      throw error
    }
  })
}

/** What a new commit on the branch starts from: the target branch's tip, with the branch's own work. No work tree is used. */
export async function mergeTips(gitDir: string, { main, branch }: Tips): Promise<Merged> {
  const base = branch === null ? null : await mergeBase(gitDir, main, branch)
  if (branch === null || base === branch) return { parents: [main], tree: main, conflicts: [] }
  if (base === main) return { parents: [branch], tree: branch, conflicts: [] }
  if (base === null) {
    const message = 'The plan’s branch has no history in common with the target branch. Delete or rename it.'
    throw new RemoteError('branch', message)
  }
  return withIndex(gitDir, async (git) => {
    await git({ args: ['read-tree', '-i', '-m', '--aggressive'], values: [base, main, branch] })
    const unmerged = new Map<string, (Entry | undefined)[]>()
    // Names go back to git byte for byte, since they need not be UTF-8.
    const records = (await git({ args: ['ls-files', '--unmerged', '-z'] })).matchAll(/(\d+) (\w+) (\d)\t([^\0]+)\0/g)
    for (const [, mode = '', id = '', stage, file = ''] of records) {
      const stages = unmerged.get(file) ?? [undefined, undefined, undefined]
      unmerged.set(file, stages.with(Number(stage) - 1, { mode, id }))
    }
    const conflicts: string[] = []
    let stdin = ''
    for (const [file, stages] of unmerged) {
      const merged = await mergeFile(gitDir, stages)
      if (!merged) conflicts.push(decodeNames(Buffer.from(file, 'latin1')))
      const kept = merged ?? stages[1]
      stdin += indexLine(file, null) + (kept ? indexLine(file, kept) : '')
    }
    await git({ args: ['update-index', '-z', '--index-info'], stdin: Buffer.from(stdin, 'latin1') })
    return { parents: [branch, main], tree: await git({ args: ['write-tree', '--missing-ok'] }), conflicts }
  })
}
