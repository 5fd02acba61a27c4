import { readBlobs } from '@/lib/repo/git/read-blobs'
import { runGit } from '@/lib/repo/git/run-git'

export const MOST_BYTES = 2_000_000

export interface Entry {
  mode: string
  id: string
}

export function isPlainFile({ mode }: Entry): boolean {
  return mode.startsWith('100')
}

/** Everything under a top-level folder, the folders themselves included, by path. */
export async function listEntries(gitDir: string, treeish: string, folder: string): Promise<Map<string, Entry>> {
  const args = ['ls-tree', '-r', '-t', '-z', '--full-tree']
  const output = await runGit({ gitDir, args, values: [treeish, folder] })
  const records = output.toString().matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)
  return new Map(Array.from(records, ([, mode = '', id = '', path = '']) => [path, { mode, id }]))
}

/** Those of these paths that are in the tree. Null for one that is a link, a folder or over 2 MB. */
export async function readFiles(
  gitDir: string,
  entries: Map<string, Entry>,
  paths: readonly string[],
): Promise<Map<string, Buffer | null>> {
  const found = paths.flatMap((path) => {
    const entry = entries.get(path)
    return entry ? { path, entry } : []
  })
  const ids = new Set(found.filter(({ entry }) => isPlainFile(entry)).map(({ entry }) => entry.id))
  const contents = new Map<string, Buffer | null>()
  for await (const { id, content } of readBlobs(gitDir, [...ids], { maxBytes: MOST_BYTES })) contents.set(id, content)
  return new Map(found.map(({ path, entry }) => [path, (isPlainFile(entry) && contents.get(entry.id)) || null]))
}
