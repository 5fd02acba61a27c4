import { join } from 'node:path'
import { z } from 'zod'
import { caseSchema, findRepository, readJsonSets } from '@/bench/cases'
import { grouped } from '@/bench/random'
import { readCommits } from '@/lib/repo/git/read-commits'
import type { SnapshotRequest } from '@/lib/repo/index/index-request'

const paths = z.array(z.string())

const designCaseSchema = caseSchema.extend({
  /** The source files that the change made, and its tests. */
  created: paths.default([]),
  tests: paths.default([]),
  /** The configuration and docs that it modified, where they are known. */
  others: paths.optional(),
  /** Lists of files to modify: the real one, and ones that are wrong in a known way. */
  designs: z.object({
    real: paths,
    elsewhere: paths,
    'next-door': paths,
    'one-extra': paths,
    'one-short': paths.optional(),
  }),
})

export type DesignCase = z.infer<typeof designCaseSchema>

export interface Places {
  repos?: string
  cache: string
}

export async function readDesignCases(files: readonly string[]): Promise<DesignCase[]> {
  return (await readJsonSets(files, designCaseSchema)).flatMap(({ cases }) => cases)
}

/** Visits cases a repository at a time and in order of time, so that each commit differs least from the one before. */
export async function forEachCase<Case extends { repo: string; commit: string }, Result>(
  cases: readonly Case[],
  { repos, cache }: Places,
  visit: (one: Case, request: SnapshotRequest) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = []
  for (const [repo, here] of grouped(cases, (one) => one.repo)) {
    const gitDir = findRepository(repo, repos)
    const indexDir = join(cache, 'indexes', encodeURIComponent(repo))
    const commits = await readCommits(gitDir, [...new Set(here.map(({ commit }) => commit))])
    const times = new Map(commits.map(({ id, time }) => [id, time]))
    for (const one of here.toSorted((a, b) => (times.get(a.commit) ?? 0) - (times.get(b.commit) ?? 0))) {
      results.push(await visit(one, { gitDir, commit: one.commit, indexDir }))
    }
  }
  return results
}

/** Scores each repository's samples with a model fitted on those of all other repositories, `extra` included. */
export function onOthers<Sample extends { repo: string }, Model, Result>(
  samples: readonly Sample[],
  extra: readonly Sample[],
  fit: (samples: Sample[]) => Model,
  score: (model: Model, sample: Sample) => Result,
): Result[] {
  return [...grouped(samples, ({ repo }) => repo)].flatMap(([repo, here]) => {
    const others = [...samples, ...extra].filter((sample) => sample.repo !== repo)
    if (others.length === 0) throw new Error('Fitting on the others needs two repositories or more. Add --shipped.')
    const model = fit(others)
    return here.map((sample) => score(model, sample))
  })
}
