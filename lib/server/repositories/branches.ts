import { LIMITS, typedText } from '@/lib/engine/limits'
import { branchOf } from '@/lib/engine/publishing/publishing'
import type { BranchHead } from '@/lib/engine/target/retarget'
import type { Target } from '@/lib/engine/target/target'
import type { WorkHead } from '@/lib/repo/git/branch-commits'
import type { BranchTip } from '@/lib/repo/git/branch-tips'
import type { Transaction } from '@/lib/server/core/database/client'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { byRepository, workspaceOperation } from '@/lib/server/core/operation'
import { repositoryInput } from './inputs'
import { loadRepository } from './stored-remote'

const LISTED = 50

/** Writes only what differs from the last fetch. A name too long for an index can be no plan's target. */
export async function storeBranches(tx: Transaction, repositoryId: string, found: BranchTip[]): Promise<void> {
  const tips = found.filter(({ name }) => Buffer.byteLength(name) <= LIMITS.lineCharacters)
  const [names, commits] = [tips.map(({ name }) => name), tips.map(({ commit }) => commit)]
  const times = tips.map(({ committedAt }) => committedAt.toISOString())
  await tx.$executeRaw`
    DELETE FROM "Branch" WHERE "repositoryId" = ${repositoryId} AND NOT EXISTS (
      SELECT FROM unnest(${names}::text[], ${commits}::text[]) tip(name, commit)
      WHERE tip.name = "Branch".name AND tip.commit = "Branch".commit)`
  await tx.$executeRaw`
    INSERT INTO "Branch" ("repositoryId", name, commit, "committedAt")
    SELECT ${repositoryId}, * FROM unnest(${names}::text[], ${commits}::text[], ${times}::timestamptz[])
    ON CONFLICT DO NOTHING`
}

/** Where a branch stood at the last fetch. With none named, it is the repository's own. */
export async function headOf(
  db: Transaction,
  { id: repositoryId, branch: own, headCommit }: Pick<Repository, 'id' | 'branch' | 'headCommit'>,
  name: string | null | undefined,
): Promise<BranchHead> {
  if (!name || name === own) return { branch: own, commit: headCommit }
  const row = await db.branch.findUnique({ where: { repositoryId_name: { repositoryId, name } } })
  return { branch: name, commit: row?.commit ?? null }
}

/** What a plan's work is merged into, given the repository's own head. Null once that branch is gone. */
export async function workHeadOf(
  db: Transaction,
  id: string,
  own: WorkHead,
  { targetBranch }: Target,
): Promise<WorkHead | null> {
  const { branch, commit } = await headOf(db, { id, branch: own.branch, headCommit: own.commit }, targetBranch)
  if (branch === own.branch) return own
  return commit === null ? null : { branch, commit, apartFrom: own.commit }
}

export const readBranchHead = workspaceOperation({
  name: 'readBranchHead',
  role: 'viewer',
  input: repositoryInput.extend({ branch: typedText('A branch’s name', LIMITS.lineCharacters).optional() }),
  workspaceOf: byRepository,
  run: async ({ db }, { repositoryId, branch }) => headOf(db, await loadRepository(db, repositoryId), branch),
})

/** The branches that a plan can target: the repository's own, then the last changed. Plans' own must be typed for. */
export const completeBranch = workspaceOperation({
  name: 'completeBranch',
  role: 'viewer',
  input: repositoryInput.extend({ typed: typedText('A branch’s name', LIMITS.lineCharacters).trim() }),
  workspaceOf: byRepository,
  async run({ db }, { repositoryId, typed }) {
    const rows = await db.$queryRaw<{ name: string }[]>`
      SELECT b.name FROM "Branch" b JOIN "Repository" r ON r.id = b."repositoryId"
      WHERE r.id = ${repositoryId} AND strpos(lower(b.name), lower(${typed})) > 0
        AND (${typed} <> '' OR NOT starts_with(b.name, ${branchOf({ key: '' })}))
      ORDER BY b.name = ${typed} DESC, b.name = r.branch DESC, b."committedAt" DESC, b.name LIMIT ${LISTED}`
    return rows.map(({ name }) => name)
  },
})
