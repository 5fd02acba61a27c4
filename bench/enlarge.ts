import { writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { listTree } from '@/lib/repo/git/list-tree'
import { readBlobs } from '@/lib/repo/git/read-blobs'
import { resolveCommit } from '@/lib/repo/git/resolve-commit'
import { runGit } from '@/lib/repo/git/run-git'

const SMALL_COMMITS = 6

const data = (content: Buffer): Buffer[] => [Buffer.from(`data ${content.length}\n`), content, Buffer.from('\n')]

/**
 * Makes a bare repository in `gitDir` that continues `commit` and holds its files `times` over. Each copy's files get
 * a line of their own, since the index would read identical blobs only once. Returns its head; the last few commits are small.
 */
export async function enlarge(source: string, commit: string, times: number, gitDir: string): Promise<string> {
  await runGit({ args: ['init', '--quiet', '--bare'], values: [gitDir] })
  const objects = await runGit({ gitDir: source, args: ['rev-parse', '--git-path', 'objects'] })
  await writeFile(join(gitDir, 'objects/info/alternates'), `${resolve(source, objects.toString().trim())}\n`)
  const entries = await listTree(source, commit)
  const contents = new Map<string, Buffer | null>()
  for await (const { id, content } of readBlobs(
    source,
    entries.map(({ blob }) => blob),
  ))
    contents.set(id, content)

  let head = commit
  async function commitFiles(files: readonly { path: string; content: Buffer }[]): Promise<void> {
    const stdin = Buffer.concat([
      Buffer.from('commit refs/heads/enlarged\ncommitter Benchmark <benchmark@example.test> 2000000000 +0000\n'),
      ...data(Buffer.from('Add files')),
      Buffer.from(`from ${head}\n`),
      ...files.flatMap(({ path, content }) => [
        Buffer.from(`M 100644 inline ${JSON.stringify(path)}\n`),
        ...data(content),
      ]),
    ])
    await runGit({ gitDir, args: ['fast-import', '--quiet', '--depth=0'], stdin, config: { 'core.compression': '1' } })
    head = await resolveCommit(gitDir, 'enlarged')
  }
  for (let copy = 1; copy < times; copy++) {
    const mark = Buffer.from(`\n# copy ${copy}\n`)
    await commitFiles(
      entries.map(({ path, blob }) => ({
        path: `copy${copy}/${path}`,
        content: Buffer.concat([contents.get(blob) ?? Buffer.alloc(0), mark]),
      })),
    )
  }
  for (let step = 0; step < SMALL_COMMITS; step++) {
    await commitFiles([{ path: 'counter.txt', content: Buffer.from(`Step ${step}\n`) }])
  }
  return head
}
