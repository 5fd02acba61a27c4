import { createHash } from 'node:crypto'
import { runGit } from '@/lib/repo/git/run-git'

const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904'
const SIGNATURE = 'Groundplan <groundplan@localhost> 0 +0000'
const COMMIT = `tree ${EMPTY_TREE}\nauthor ${SIGNATURE}\ncommitter ${SIGNATURE}\n\nNo commits yet\n`

/** Stands in as the head of a repository without commits. It is the same in every clone, and never pushed. */
export const EMPTY_ROOT = createHash('sha1').update(`commit ${COMMIT.length}\0${COMMIT}`).digest('hex')

export async function writeEmptyRoot(gitDir: string): Promise<void> {
  await runGit({ gitDir, args: ['hash-object', '-w', '-t', 'tree', '--stdin'], stdin: '' })
  await runGit({ gitDir, args: ['hash-object', '-w', '-t', 'commit', '--stdin'], stdin: COMMIT })
}
