import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { readCommits } from '@/lib/repo/git/read-commits'
import { buildCorpus, type Corpus } from '@/lib/repo/index/corpus'
import type { SnapshotRequest } from '@/lib/repo/index/index-request'
import { openCorpus } from '@/lib/repo/open-corpus'
import { wordKey } from '@/lib/repo/text/term-keys'
import { stemOf } from '@/lib/text/index-terms'
import { findRepository, type Case, type CaseSet } from './cases'
import { withNovelWord } from './novel-request'
import { grouped, seeded, shuffled, type Random } from './random'
import { takeSample, type Form, type Sample } from './sample'

export interface CollectOptions {
  repos?: string
  cache: string
  /** Takes the samples of an earlier run, where there are any. */
  reuse?: boolean
}

interface Job {
  set: string
  own: Case
  /** Requests of other repositories: one from the same set, and one from any. */
  unrelated?: Case
  mixed?: Case
}

const TINY_RATE_PER_CASE = 0.25
const SHARED_COMMIT_CASES = 4
const NOVEL_TINY_RATE = 0.2
const SMALL_FILE_BYTES = 2500

/** Pairs each case with a request from another repository, using each request once as far as possible. */
function strangersFor(hosts: readonly Case[], pool: readonly Case[], random: Random): (Case | undefined)[] {
  const all = shuffled(pool, random)
  const unused = [...all]
  return hosts.map(({ repo }) => {
    const index = unused.findIndex((other) => other.repo !== repo)
    return index >= 0 ? unused.splice(index, 1)[0] : shuffled(all, random).find((other) => other.repo !== repo)
  })
}

function planJobs(sets: readonly CaseSet[]): Job[] {
  const everything = sets.flatMap(({ cases }) => cases)
  return sets.flatMap(({ name, cases }) => {
    const hosts = shuffled(cases, seeded(name))
    const unrelated = strangersFor(hosts, cases, seeded(`unrelated ${name}`))
    const mixed = strangersFor(hosts, everything, seeded(`mixed ${name}`))
    return hosts.map((own, index) => ({ set: name, own, unrelated: unrelated[index], mixed: mixed[index] }))
  })
}

/** A stand-in for a young project: the files to be found, a few others, and next to no history. */
function shrink(request: SnapshotRequest, corpus: Corpus, keep: readonly string[], random: Random): Promise<Corpus> {
  const largest = random() < 0.6 ? SMALL_FILE_BYTES : Infinity
  const others = corpus.files.filter(({ searchable, size }) => searchable && size < largest)
  const paths = new Set([
    ...keep,
    ...shuffled(others, random)
      .slice(0, 3 * 40 ** random())
      .map(({ path }) => path),
  ])
  const entries = corpus.files.filter(({ path }) => paths.has(path)).map((file) => ({ ...file, kind: 'file' as const }))
  const commits = corpus.commitIds.slice(-Math.floor(30 ** random()))
  return buildCorpus({ ...request, indexDir: `${request.indexDir}-tiny` }, entries, Promise.resolve(commits))
}

/** Only where several cases share a commit, as those mined for fitting do. */
async function sampleNovel(request: SnapshotRequest, corpus: Corpus, jobs: readonly Job[]): Promise<Sample[]> {
  if (jobs.length < SHARED_COMMIT_CASES) return []
  const random = seeded(`novel ${request.commit}`)
  const gold = jobs.flatMap(({ own }) => own.gold)
  const within = random() < NOVEL_TINY_RATE ? await shrink(request, corpus, gold, random) : corpus
  const holdersOf = (word: string): number => within.content.lookUp(wordKey(stemOf(word))).items.length
  return jobs.flatMap(({ set, own, mixed }) => {
    const asked = mixed && withNovelWord(own, mixed, holdersOf, random)
    return asked ? takeSample(within, asked, { set, form: 'novel', repo: own.repo }) : []
  })
}

async function sampleCommit(request: SnapshotRequest, repo: string, jobs: readonly Job[]): Promise<Sample[]> {
  const { corpus } = await openCorpus(request)
  const samples = await sampleNovel(request, corpus, jobs)
  const random = seeded(request.commit)
  for (const { set, own, unrelated, mixed } of jobs) {
    const ask = (within: Corpus, form: Form, ...cases: (Case | undefined)[]): void => {
      for (const asked of cases) if (asked) samples.push(takeSample(within, asked, { set, form, repo }))
    }
    ask(corpus, 'whole', own, unrelated)
    ask(corpus, 'short', own, mixed)
    if (mixed?.query.includes('\n')) ask(corpus, 'mixed', mixed)
    if (random() < TINY_RATE_PER_CASE) ask(await shrink(request, corpus, own.gold, random), 'tiny', own, mixed)
  }
  return samples
}

async function sampleRepository(repo: string, jobs: readonly Job[], options: CollectOptions): Promise<Sample[]> {
  const gitDir = findRepository(repo, options.repos)
  const indexDir = join(options.cache, 'indexes', encodeURIComponent(repo))
  const byCommit = grouped(jobs, ({ own }) => own.commit)
  // In order of time, each commit differs least from the one before.
  const times = new Map((await readCommits(gitDir, [...byCommit.keys()])).map(({ id, time }) => [id, time]))
  const samples: Sample[] = []
  for (const [commit, here] of [...byCommit].sort(([a], [b]) => (times.get(a) ?? 0) - (times.get(b) ?? 0))) {
    samples.push(...(await sampleCommit({ gitDir, commit, indexDir }, repo, here)))
  }
  return samples
}

/** Observes every case in its own repository and in unrelated ones. This is the slow part, and needs no weights. */
export async function collectSamples(
  sets: readonly CaseSet[],
  options: CollectOptions,
  report: (line: string) => void,
): Promise<Sample[]> {
  const jobs = planJobs(sets)
  for (const { own } of jobs) findRepository(own.repo, options.repos)
  await mkdir(join(options.cache, 'samples'), { recursive: true })
  const collected: Sample[][] = []
  for (const [repo, here] of grouped(jobs, ({ own }) => own.repo)) {
    const setNames = [...new Set(here.map(({ set }) => set))].join(' ')
    const saved = join(options.cache, 'samples', encodeURIComponent(`${repo} ${setNames}`))
    if (!options.reuse || !existsSync(saved)) {
      report(`${repo}: ${here.length} cases`)
      await writeFile(saved, serialize(await sampleRepository(repo, here, options)))
    }
    collected.push(deserialize(await readFile(saved)) as Sample[])
  }
  return collected.flat()
}
