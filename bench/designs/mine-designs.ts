import { isTelling, requestOf } from '@/bench/mine'
import { seeded, shuffled, type Random } from '@/bench/random'
import { groupOf } from '@/lib/repo/files/classify'
import { languageOf } from '@/lib/repo/files/language'
import type { FileGroup } from '@/lib/repo/found'
import { listTree } from '@/lib/repo/git/list-tree'
import { listCommits, readCommits } from '@/lib/repo/git/read-commits'
import { findCommit, resolveCommit } from '@/lib/repo/git/resolve-commit'
import { folderOf } from '@/lib/text/paths'
import type { DesignCase } from './design-cases'

const MOST_CHANGED_FILES = 25
const MOST_GOLD_FILES = 15
/** Most commits change one file, and most planned changes several. */
const SINGLE_FILE_RATE = 0.35

const groupOfPath = (path: string): FileGroup | null =>
  languageOf(path) === 'opaque' ? null : groupOf(path, languageOf(path))

function designsOf(gold: string[], sources: readonly string[], random: Random): DesignCase['designs'] {
  const folders = new Set(gold.map(folderOf))
  const untouched = shuffled(sources, random).filter((path) => !gold.includes(path))
  const far = untouched.filter((path) => !folders.has(folderOf(path)))
  const near = untouched.filter((path) => folders.has(folderOf(path)))
  const elsewhere = [...far, ...near].slice(0, gold.length)
  return {
    real: gold,
    elsewhere,
    'next-door': [...near, ...far].slice(0, gold.length),
    'one-extra': [...gold, ...elsewhere.slice(0, 1)],
    ...(gold.length > 1 && { 'one-short': shuffled(gold, random).slice(1) }),
  }
}

/** Turns commits into cases: the message is the request, and the commit's files are the real design. */
export async function mineDesigns(repo: string, gitDir: string, count: number, depth: number): Promise<DesignCase[]> {
  const random = seeded(repo)
  const ids = await listCommits(gitDir, await resolveCommit(gitDir, 'HEAD'), depth)
  const cases: DesignCase[] = []
  for (const { id, message, changes } of shuffled(await readCommits(gitDir, ids), random)) {
    if (cases.length >= count) break
    const changed = (status: string, ...groups: FileGroup[]): string[] =>
      changes
        .filter(
          (change) => status.includes(change.status) && groups.some((group) => group === groupOfPath(change.path)),
        )
        .map(({ path }) => path)
    const query = requestOf(message)
    const gold = changed('M', 'source')
    const created = changed('A', 'source')
    if (!isTelling(query) || changes.length > MOST_CHANGED_FILES) continue
    if (gold.length === 0 || gold.length > MOST_GOLD_FILES) continue
    if (gold.length + created.length === 1 && random() > SINGLE_FILE_RATE) continue
    const commit = await findCommit(gitDir, `${id}^`)
    if (commit === null) continue
    const sources = (await listTree(gitDir, commit))
      .map(({ path }) => path)
      .filter((path) => groupOfPath(path) === 'source')
    const [tests, others] = [changed('AM', 'test'), changed('M', 'config', 'docs')]
    const designs = designsOf(gold, sources, random)
    cases.push({ id: `${repo}@${id.slice(0, 10)}`, repo, commit, query, gold, created, tests, others, designs })
  }
  return cases
}
