import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { findRepository } from '@/bench/cases'
import { isTelling, requestOf } from '@/bench/mine'
import { seeded, shuffled } from '@/bench/random'
import { isMigration } from '@/lib/engine/assessment/path-roles'
import { groupOf, isTestPath, isSideCode } from '@/lib/repo/files/classify'
import { languageOf } from '@/lib/repo/files/language'
import { listCommits, readCommits, type CommitRecord } from '@/lib/repo/git/read-commits'
import { resolveCommit } from '@/lib/repo/git/resolve-commit'

const referenceSchema = z.object({ repo: z.string(), commit: z.string() })
export type Reference = z.infer<typeof referenceSchema>

/** A request, and what was really done about it. */
export interface PastChange {
  name: string
  repo: string
  /** The commit to draft at. */
  before: string
  request: string
  /** Without tests. */
  modified: string[]
  created: string[]
  /** Nothing is known of the files that are not source. */
  isSourceOnly: boolean
}

const MOST_CHANGED_FILES = 20
const FEWEST_WORDS = 4
const NEWEST_COMMITS = 1500
/** These make files too, but out of code that was there. */
const REARRANGING = /\b(?:refactor|mov(?:e|ing)|extract|split|renam|reorgani|clean|chore|wip\b)/i

export const isSource = (path: string): boolean =>
  isMigration(path) || (groupOf(path, languageOf(path)) === 'source' && !isSideCode(path))

export function changeOf(repo: string, { id, message, changes }: CommitRecord, before: string): PastChange {
  const paths = (status: string): string[] =>
    changes.flatMap(({ path, status: own }) => (own === status && !isTestPath(path) ? path : []))
  const [modified, created] = [paths('M'), paths('A')]
  return {
    name: `${repo}@${id.slice(0, 8)}`,
    repo,
    before,
    request: requestOf(message),
    modified,
    created,
    isSourceOnly: false,
  }
}

/** One piece of work on the code, with a message that could have been its request. */
export function isUsable({ message, changes }: CommitRecord): boolean {
  return (
    isTelling(requestOf(message), FEWEST_WORDS) &&
    changes.length <= MOST_CHANGED_FILES &&
    changes.some(({ status, path }) => status !== 'D' && isSource(path))
  )
}

/** It adds a source file or a migration, and changes other files to go with it. */
export function isWideFeature(commit: CommitRecord): boolean {
  const { message, changes } = commit
  return (
    isUsable(commit) &&
    !REARRANGING.test(message.split('\n', 1)[0] ?? '') &&
    changes.every(({ status }) => status === 'A' || status === 'M') &&
    changes.some(({ status, path }) => status === 'A' && isSource(path)) &&
    changes.some(({ status }) => status === 'M')
  )
}

/** Newest first. */
export async function recentCommits(
  gitDir: string,
  revision = 'HEAD',
  count = NEWEST_COMMITS,
): Promise<CommitRecord[]> {
  return readCommits(gitDir, await listCommits(gitDir, await resolveCommit(gitDir, revision), count))
}

/** A seeded draw from the newest commits, oldest first. */
export async function mineWideFeatures(repo: string, count: number, repos?: string): Promise<Reference[]> {
  const features = (await recentCommits(findRepository(repo, repos))).filter(isWideFeature)
  const drawn = new Set(shuffled(features, seeded(repo)).slice(0, count))
  return features.flatMap((commit) => (drawn.has(commit) ? { repo, commit: commit.id } : [])).reverse()
}

/** `repository@commit`, or a JSON Lines file of references. */
export async function readReferences(argument: string): Promise<Reference[]> {
  if (!argument.endsWith('.jsonl')) {
    const [, repo, commit] = /^(.+)@(.+)$/.exec(argument) ?? []
    if (repo && commit) return [{ repo, commit }]
    throw new Error(`${argument} is neither repository@commit nor a .jsonl file of cases.`)
  }
  return (await readFile(argument, 'utf8')).split('\n').flatMap((line, index) => {
    try {
      return line.trim() === '' ? [] : referenceSchema.parse(JSON.parse(line))
    } catch {
      throw new Error(`Line ${index + 1} of ${argument} is not a case. Each needs "repo" and "commit".`)
    }
  })
}

export async function readChange({ repo, commit }: Reference, repos?: string): Promise<PastChange> {
  const gitDir = findRepository(repo, repos)
  const id = await resolveCommit(gitDir, commit)
  const [record] = await readCommits(gitDir, [id])
  if (!record?.changes.length) throw new Error(`${repo}@${commit} is a merge or changes no file. Name another commit.`)
  return changeOf(repo, record, await resolveCommit(gitDir, `${id}^`))
}
