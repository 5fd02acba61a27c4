import { z } from 'zod'
import { LIMITS, typedText } from '@/lib/engine/limits'
import { targetFields } from '@/lib/engine/target/target'
import { PATHS_A_LOOK_UP } from '@/lib/engine/units/infer-intent'
import { pathFacts } from '@/lib/grounding/claims/path-facts'
import { PathTree } from '@/lib/grounding/claims/path-tree'
import { splitLines } from '@/lib/repo/citations/follow-lines'
import { LARGEST_SEARCHED_FILE, lfsSizeOf } from '@/lib/repo/files/searchable'
import { findEntry } from '@/lib/repo/git/list-tree'
import { readBlob, readBlobSizes } from '@/lib/repo/git/read-blobs'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import { byRepository, bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { decode } from '@/lib/text/decode'
import { liesIn } from '@/lib/text/paths'
import { isSecretPath, maskSecrets } from '@/lib/text/secrets'
import { headOf } from './branches'
import { ensureClone } from './ensure-clone'
import { repositoryInput } from './inputs'
import { matchPaths } from './match-paths'
import { pathsAt } from './paths-at'
import { repositoryView } from './repository-view'
import { loadRepository, storedBranches } from './stored-remote'

export const listRepositories = workspaceOperation({
  name: 'listRepositories',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }) {
    const [rows, planned] = await Promise.all([
      db.repository.findMany({ where: { workspaceId }, orderBy: { createdAt: 'asc' }, include: { host: true } }),
      // The order makes PostgreSQL take one entry of an index, where it might scan for a match.
      db.$queryRaw<{ id: string }[]>`
        SELECT id FROM "Repository" own, LATERAL (
          SELECT FROM "Plan" WHERE "repositoryId" = own.id ORDER BY status LIMIT 1
        ) one WHERE "workspaceId" = ${workspaceId}`,
    ])
    const withPlans = new Set(planned.map(({ id }) => id))
    return rows.map((row) => repositoryView(row, withPlans.has(row.id)))
  },
})

export const listBranches = workspaceOperation({
  name: 'listBranches',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  run: async ({ db }, { repositoryId }) => (await storedBranches(await loadRepository(db, repositoryId))).branches,
})

const completionInput = repositoryInput.extend({ typed: typedText('A path', LIMITS.lineCharacters), ...targetFields })

/** The paths of a plan's target branch. Those in its folders come first. */
export const completePath = workspaceOperation({
  name: 'completePath',
  role: 'viewer',
  input: completionInput,
  workspaceOf: byRepository,
  async run({ db }, { repositoryId, typed, targetBranch, folders }) {
    const { commit } = await headOf(db, await loadRepository(db, repositoryId), targetBranch)
    const paths = commit === null ? [] : await pathsAt(db, repositoryId, commit)
    const inside = folders?.length ? paths.filter((path) => liesIn(folders, path)) : []
    return [...new Set([...matchPaths(inside, typed), ...matchPaths(paths, typed)])]
  },
})

/** With nothing typed, the shortest paths come first, which are those at the top. */
export const completeFolder = workspaceOperation({
  name: 'completeFolder',
  role: 'viewer',
  input: completionInput.omit({ folders: true }),
  workspaceOf: byRepository,
  async run({ db }, { repositoryId, typed, targetBranch }) {
    const { commit } = await headOf(db, await loadRepository(db, repositoryId), targetBranch)
    const { folders } = new PathTree(commit === null ? [] : await pathsAt(db, repositoryId, commit))
    return matchPaths([...folders], typed)
  },
})

/** What the repository says of paths that someone has typed or pasted. It says nothing until it has been fetched. */
export const lookUpPaths = workspaceOperation({
  name: 'lookUpPaths',
  role: 'viewer',
  input: repositoryInput.extend({
    paths: z.array(typedText('A path', LIMITS.lineCharacters)).max(PATHS_A_LOOK_UP),
    targetBranch: targetFields.targetBranch,
  }),
  workspaceOf: byRepository,
  async run({ db }, { repositoryId, paths, targetBranch }) {
    const { commit } = await headOf(db, await loadRepository(db, repositoryId), targetBranch)
    return commit === null ? [] : pathFacts(await pathsAt(db, repositoryId, commit), paths)
  },
})

type FileContent =
  /** `encoding` is left out for UTF-8. */
  | { kind: 'text'; size: number; lines: string[]; encoding?: string }
  | { kind: 'binary' | 'huge' | 'lfs'; size: number }
  /** Where the link points, or the submodule's commit. */
  | { kind: 'symlink' | 'submodule'; target: string }
  /** `unfetched`: a partial clone lists the file, but lacks its content. */
  | { kind: 'missing' | 'missing-commit' | 'unfetched' | 'secret' }

export async function fileContent(gitDir: string, commit: string, path: string): Promise<FileContent> {
  if ((await findCommit(gitDir, commit)) === null) return { kind: 'missing-commit' }
  const entry = await findEntry(gitDir, commit, path)
  if (entry === null) return { kind: 'missing' }
  if (entry.kind === 'submodule') return { kind: 'submodule', target: entry.blob }
  if (isSecretPath(path)) return { kind: 'secret' }
  const size = (await readBlobSizes(gitDir, [entry.blob])).get(entry.blob)
  if (size === undefined) return { kind: 'unfetched' }
  const content = size > LARGEST_SEARCHED_FILE ? null : await readBlob(gitDir, entry.blob)
  if (content === null) return { kind: 'huge', size }
  const decoded = decode(content)
  if (decoded === null) return { kind: 'binary', size }
  const { text, encoding } = decoded
  if (entry.kind === 'symlink') return { kind: 'symlink', target: text }
  const lfsSize = lfsSizeOf(text)
  if (lfsSize !== null) return { kind: 'lfs', size: lfsSize }
  return { kind: 'text', size, lines: splitLines(maskSecrets(text)), ...(!/^utf-8/i.test(encoding) && { encoding }) }
}

/** Only a branch's head is ever fetched for it, so that a made-up link cannot send the server to the host. */
export const readFile = workspaceOperation({
  name: 'readFile',
  role: 'viewer',
  input: repositoryInput.extend({
    commit: z.string().regex(/^[\da-f]{7,40}$/, 'That is not a commit’s id. Check the link.'),
    path: typedText('A path', 4 * LIMITS.lineCharacters),
    branch: targetFields.targetBranch,
  }),
  workspaceOf: byRepository,
  async run({ db }, { repositoryId, commit, path, branch }) {
    const head = await headOf(db, await loadRepository(db, repositoryId), branch)
    const { gitDir } = await ensureClone(db, repositoryId, head.commit ?? undefined)
    return fileContent(gitDir, commit, path)
  },
})
