import { runGit } from './run-git'

export interface BranchTip {
  name: string
  commit: string
  committedAt: Date
}

/** Every branch of a clone. */
export async function listBranchTips(gitDir: string, signal?: AbortSignal): Promise<BranchTip[]> {
  const format = '--format=%(objectname) %(committerdate:unix) %(refname:lstrip=2)'
  const output = await runGit({ gitDir, args: ['for-each-ref', format, 'refs/heads/'], signal })
  return Array.from(output.toString().matchAll(/^(\w+) (\d*) (.+)$/gm), ([, commit = '', seconds, name = '']) => ({
    name,
    commit,
    // Git accepts times that a date cannot hold.
    committedAt: new Date(Math.min(Number(seconds), 2 ** 37) * 1000),
  }))
}
