import { groupOf } from '@/lib/repo/files/classify'
import { languageOf } from '@/lib/repo/files/language'
import { listTree } from '@/lib/repo/git/list-tree'
import { type CommitRecord, listCommits, readCommits } from '@/lib/repo/git/read-commits'
import { findCommit, resolveCommit } from '@/lib/repo/git/resolve-commit'
import type { Case } from './cases'
import { type Random, seeded, shuffled } from './random'

export interface MiningOptions {
  count: number
  /** How many of the newest commits to draw from. */
  depth: number
  /** How many successive changes are asked of one commit. More than 1 makes cases cheaper to run. */
  share: number
  /** Also takes a few changes that touch only tests, docs or configuration. */
  allGroups: boolean
}

const MOST_GOLD_FILES = 5
const MOST_CHANGED_FILES = 15
const FEWEST_WORDS = 5
const OTHER_GROUPS_RATE = 0.15
export const MECHANICAL = /^(?:revert|merge|release|bump|v?\d+\.\d+)|^\w+\(deps[\w-]*\)/i

/** The message without what is only added once a change is done. */
export function requestOf(message: string): string {
  return message
    .replace(/^[\w-]+-(?:by|id|on): .*$/gim, '')
    .replace(/ ?\(#\d+\)/g, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
}

export const isTelling = (request: string, fewestWords = FEWEST_WORDS): boolean =>
  request.split(/\s+/).length >= fewestWords && !MECHANICAL.test(request)

function goldOf({ message, changes }: CommitRecord, allGroups: boolean, random: Random): string[] {
  if (!isTelling(requestOf(message)) || changes.length > MOST_CHANGED_FILES) return []
  const modified = changes
    .filter(({ status, path }) => status === 'M' && languageOf(path) !== 'opaque')
    .map(({ path }) => path)
  const source = modified.filter((path) => groupOf(path, languageOf(path)) === 'source')
  const gold = source.length === 0 && allGroups && random() < OTHER_GROUPS_RATE ? modified : source
  return gold.length > MOST_GOLD_FILES ? [] : gold
}

/** Turns commits into cases: the message is the request, and the source files it modified are the answer. */
export async function mineCases(repo: string, gitDir: string, options: MiningOptions): Promise<Case[]> {
  const random = seeded(repo)
  const ids = await listCommits(gitDir, await resolveCommit(gitDir, 'HEAD'), options.depth)
  const changes = (await readCommits(gitDir, ids))
    .map((commit) => ({ commit, gold: goldOf(commit, options.allGroups, random) }))
    .filter(({ gold }) => gold.length > 0)
    .reverse()
  const runs = Array.from({ length: Math.ceil(changes.length / options.share) }, (_, run) =>
    changes.slice(run * options.share, (run + 1) * options.share),
  )
  const cases: Case[] = []
  for (const run of shuffled(runs, random)) {
    if (cases.length >= options.count) break
    const base = await findCommit(gitDir, `${run[0]?.commit.id}^`)
    if (base === null) continue
    const existing = new Set((await listTree(gitDir, base)).map(({ path }) => path))
    const alreadyMade = new Set(run.length > 1 ? await listCommits(gitDir, base, options.depth) : [])
    for (const { commit, gold } of run) {
      if (alreadyMade.has(commit.id) || !gold.every((path) => existing.has(path))) continue
      cases.push({
        id: `${repo}@${commit.id.slice(0, 10)}`,
        repo,
        commit: base,
        query: requestOf(commit.message),
        gold,
      })
    }
  }
  return cases.slice(0, options.count)
}
