import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { runGit } from '@/lib/repo/git/run-git'

/** Content by path. Null deletes the file. */
export type Files = Record<string, string | Uint8Array | null>

export type TestRepository = Awaited<ReturnType<typeof makeRepository>>

/**
 * A real git repository in a temporary folder, on branch main. `files`, if given, become its first commit.
 * Commits are a minute apart from a fixed date, so the same steps give the same ids.
 */
export async function makeRepository(files?: Files, message = 'First commit') {
  const root = await mkdtemp(join(tmpdir(), 'groundplan-test-'))
  const dir = join(root, 'repository')
  let minutes = 0

  async function git(...args: string[]) {
    const date = new Date(Date.UTC(2024, 0, 1, 0, minutes)).toISOString()
    const output = await runGit({
      gitDir: dir,
      args,
      config: { 'user.name': 'Owner', 'user.email': 'owner@example.test', 'protocol.file.allow': 'always' },
      env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
    })
    return output.toString().trim()
  }

  const head = () => git('rev-parse', 'HEAD')

  /** Returns the new commit's id. */
  async function commit(changes: Files, subject = 'Change files') {
    for (const [path, content] of Object.entries(changes)) {
      const target = join(dir, path)
      if (content === null) {
        await rm(target)
      } else {
        await mkdir(dirname(target), { recursive: true })
        await writeFile(target, content)
      }
    }
    minutes += 1
    await git('add', '--all', '--force')
    await git('commit', '--quiet', '--allow-empty', '--allow-empty-message', '--message', subject)
    return head()
  }

  await mkdir(dir)
  await git('init', '--quiet', '--initial-branch=main')
  if (files) await commit(files, message)

  return {
    /** The work tree. */
    dir,
    /** A place beside the repository for its index. */
    indexDir: join(root, 'index'),
    git,
    head,
    commit,
    async rename(from: string, to: string, subject = `Move ${from}`) {
      await mkdir(dirname(join(dir, to)), { recursive: true })
      await git('mv', '--', from, to)
      return commit({}, subject)
    },
    delete: (path: string, subject = `Delete ${path}`) => commit({ [path]: null }, subject),
    /** Creates a branch here and switches to it. */
    branch: (name: string) => git('switch', '--quiet', '--create', name),
    switchTo: (name: string) => git('switch', '--quiet', name),
    /** Returns the folder of a new bare clone. */
    async bareClone() {
      const target = await mkdtemp(join(root, 'bare-'))
      await git('clone', '--quiet', '--bare', dir, target)
      return target
    },
    /** Removes the repository, its clones and its index. */
    dispose: () => rm(root, { recursive: true, force: true }),
  }
}
