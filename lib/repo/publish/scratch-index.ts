import path from 'node:path'
import { runGit, type GitCommand } from '@/lib/repo/git/run-git'
import { withScratchFolder } from '@/lib/repo/remote/scratch-folder'
import type { Entry } from './read-files'

/** Answers with a character for each byte. */
type IndexGit = (command: Pick<GitCommand, 'args' | 'values' | 'stdin'>) => Promise<string>

/** A line for `update-index --index-info -z`. Null removes the path. */
export function indexLine(file: string, entry: Entry | null): string {
  return `${entry?.mode ?? '0'} ${entry?.id ?? '0'.repeat(40)}\t${file}\0`
}

/** Runs git against an index of its own, so that trees can be built side by side in one bare clone. */
export function withIndex<Value>(
  gitDir: string,
  work: (git: IndexGit, scratch: string) => Promise<Value>,
): Promise<Value> {
  return withScratchFolder((scratch) => {
    const env = { GIT_INDEX_FILE: path.join(scratch, 'index') }
    // Nothing is checked out, so a name that Windows refuses must not be dropped from the tree.
    const config = { 'core.protectNTFS': 'false', 'core.protectHFS': 'false' }
    return work(
      async (command) => (await runGit({ ...command, gitDir, env, config })).toString('latin1').trim(),
      scratch,
    )
  })
}
