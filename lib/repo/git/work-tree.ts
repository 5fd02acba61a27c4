import { lstat, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { decodeNames } from './path-names'
import { runGit } from './run-git'

export interface WorkTree {
  root: string
  /** Null before the first commit. */
  head: string | null
}

/** The work tree that a folder lies in. Throws a `GitError` if there is none. */
export async function findWorkTree(folder: string): Promise<WorkTree> {
  const output = await runGit({
    gitDir: folder,
    args: ['rev-parse', '--show-toplevel', '--verify', '--quiet', 'HEAD'],
    env: { GIT_CEILING_DIRECTORIES: '' },
    okExitCodes: [1],
  })
  const [, root = '', head = null] = /^(.*?)\n(?:([\da-f]{40,64})\n)?$/s.exec(output.toString()) ?? []
  return { root, head }
}

/** The files that are there now, tracked or not, without those that git ignores. */
export async function listWorkTree(root: string): Promise<string[]> {
  const args = ['ls-files', '-z', '-t', '--cached', '--deleted', '--others', '--exclude-standard']
  const paths = new Set<string>()
  for (const record of decodeNames(await runGit({ gitDir: root, args })).split('\0')) {
    // A deleted file is listed as cached first. A repository inside this one is listed as a folder.
    if (record.startsWith('R')) paths.delete(record.slice(2))
    else if (record !== '') paths.add(record.slice(2).replace(/\/$/, ''))
  }
  return [...paths]
}

/** Null if it is missing, over `maxBytes` or no plain file. A link could lead anywhere. */
export async function readWorkTreeFile(root: string, path: string, maxBytes: number): Promise<Buffer | null> {
  const stats = await lstat(join(root, path)).catch(() => null)
  return stats?.isFile() && stats.size <= maxBytes ? readFile(join(root, path)) : null
}

export async function listRemoteUrls(root: string): Promise<string[]> {
  const args = ['config', '-z', '--get-regexp', String.raw`^remote\..*\.url$`]
  const output = await runGit({ gitDir: root, args, okExitCodes: [1] })
  return output.toString().match(/(?<=\n)[^\0]+/g) ?? []
}
