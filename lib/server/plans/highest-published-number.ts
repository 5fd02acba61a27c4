import { Refused } from '@/lib/engine/refusal'
import { runGit } from '@/lib/repo/git/run-git'
import type { Database } from '@/lib/server/database/client'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'

/** The highest plan number of a day among the repository's own plan and task files. 0 while it cannot be read. */
export async function highestPublishedNumber(db: Database, repositoryId: string, day: string): Promise<number> {
  const clone = await ensureClone(db, repositoryId).catch((error: unknown) => {
    if (error instanceof Refused) return null
    throw error
  })
  if (!clone) return 0
  const listing = await runGit({
    gitDir: clone.gitDir,
    args: ['ls-tree', '-r', '-z', '--name-only'],
    values: [clone.commit, 'docs/plans', 'docs/tasks'],
  })
  const numbers = listing.toString().matchAll(new RegExp(`/${day}-(\\d{3,6})(?!\\d)`, 'g'))
  return Array.from(numbers).reduce((highest, [, number]) => Math.max(highest, Number(number)), 0)
}
