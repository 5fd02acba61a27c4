import { readBlobs } from '@/lib/repo/git/read-blobs'
import { runGit } from '@/lib/repo/git/run-git'
import { MOST_BYTES } from './read-files'

/** What these files have held along a branch since a commit, oldest first. Nothing if the clone lacks that commit. */
export async function versionsSince(
  gitDir: string,
  { since, tip }: { since: string; tip: string },
  paths: readonly string[],
): Promise<{ path: string; content: Buffer }[]> {
  const output = await runGit({
    gitDir,
    args: ['log', '--first-parent', '--reverse', '--format=', '--raw', '--no-abbrev', '--no-renames', '-z'],
    values: [`${since}..${tip}`],
    paths,
    okExitCodes: [128],
  })
  const records = output.toString().matchAll(/:\d+ 100\d+ \w+ (\w+) \w\0([^\0]+)\0/g)
  const versions = Array.from(records, ([, id = '', path = '']) => ({ id, path }))
  const ids = [...new Set(versions.map(({ id }) => id))]
  const contents = new Map<string, Buffer | null>()
  for await (const { id, content } of readBlobs(gitDir, ids, { maxBytes: MOST_BYTES })) contents.set(id, content)
  return versions.flatMap(({ id, path }) => {
    const content = contents.get(id)
    return content ? { path, content } : []
  })
}
