import { fork } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { cpus, loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { resolveCommit } from '@/lib/repo/git/resolve-commit'
import { runGit } from '@/lib/repo/git/run-git'
import { enlarge } from './enlarge'
import type { ProbeRequest, ProbeResult } from './speed-probe'
import { markdownTable } from './tables'

export interface SpeedRequest {
  gitDir: string
  revision: string
  queries: string[]
  rounds: number
  /** Above 1, the repository is also measured at that many times its size. */
  scale: number
}

interface Round {
  files: number
  grep: number
  firstIndex: number
  nextCommit: number
  nextCommitCold: number
  medianQuery: number
  slowQuery: number
  peakMegabytes: number
}

const GREP_RUNS = 5
const TIMES: [keyof Round, string][] = [
  ['grep', 'git grep -c middleware'],
  ['firstIndex', 'first index, with history'],
  ['nextCommit', 'next commit'],
  ['nextCommitCold', 'next commit, in a new process'],
  ['medianQuery', 'warm query, median'],
  ['slowQuery', 'warm query, p95'],
]

export const quantile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN

function probe(request: ProbeRequest): Promise<ProbeResult> {
  return new Promise((done, fail) => {
    const child = fork(join(import.meta.dirname, 'speed-probe.ts'))
    let result: ProbeResult | undefined
    child.on('message', (message: ProbeResult) => (result = message))
    child.on('close', () => (result ? done(result) : fail(new Error('The timed process failed; its error is above.'))))
    child.send(request)
  })
}

export async function timeGrep(gitDir: string, commit: string): Promise<number> {
  const times: number[] = []
  for (let run = 0; run <= GREP_RUNS; run++) {
    const start = performance.now()
    await runGit({ gitDir, args: ['grep', '-c', 'middleware', commit], okExitCodes: [1] })
    if (run > 0) times.push(performance.now() - start)
  }
  return quantile(times, 0.5)
}

/** The baseline is timed in every round, so that a change in the machine's load falls on both sides. */
async function measureRound(gitDir: string, commit: string, queries: string[], scratch: string): Promise<Round> {
  const indexDir = await mkdtemp(join(scratch, 'index-'))
  const ancestors = (...steps: number[]): string[] => steps.map((step) => `${commit}~${step}`)
  // One process builds the index and follows three commits; then each of the last three gets a process of its own.
  const first = await probe({ gitDir, indexDir, commits: ancestors(6, 5, 4, 3), queries: [] })
  const grep = await timeGrep(gitDir, commit)
  const cold: number[] = []
  for (const next of ancestors(2, 1, 0)) {
    cold.push(...(await probe({ gitDir, indexDir, commits: [next], queries: [] })).openMs)
  }
  const warm = await probe({ gitDir, indexDir, commits: [commit], queries })
  return {
    files: warm.files,
    grep,
    firstIndex: first.openMs[0] ?? NaN,
    nextCommit: quantile(first.openMs.slice(1), 0.5),
    nextCommitCold: quantile(cold, 0.5),
    medianQuery: quantile(warm.queryMs, 0.5),
    slowQuery: quantile(warm.queryMs, 0.95),
    peakMegabytes: Math.max(first.peakMegabytes, warm.peakMegabytes),
  }
}

function speedTable(rounds: readonly Round[], smaller?: readonly Round[]): string {
  const median = (of: readonly Round[], measure: (round: Round) => number): number => quantile(of.map(measure), 0.5)
  const value = (key: keyof Round): string => median(rounds, (round) => round[key]).toFixed(0)
  const growth = (key: keyof Round): string[] =>
    smaller ? [(median(rounds, (round) => round[key]) / median(smaller, (round) => round[key])).toFixed(1)] : []
  const ratio = (key: keyof Round): string => median(rounds, (round) => round[key] / round.grep).toFixed(2)
  return markdownTable(
    [`${value('files')} files`, 'Measured', 'Ratio to git grep', ...(smaller ? ['Growth'] : [])],
    [
      ...TIMES.map(([key, name]) => [name, `${value(key)} ms`, ratio(key), ...growth(key)]),
      ['peak memory', `${value('peakMegabytes')} MB`, '', ...growth('peakMegabytes')],
    ],
  )
}

/** Times indexing and queries against `git grep` at the same commit, and returns the tables. */
export async function measureSpeed({ gitDir, revision, queries, rounds, scale }: SpeedRequest): Promise<string> {
  const scratch = await mkdtemp(join(tmpdir(), 'groundplan-speed-'))
  const measure = async (repository: string, commit: string): Promise<Round[]> => {
    const measured: Round[] = []
    while (measured.length < rounds) measured.push(await measureRound(repository, commit, queries, scratch))
    return measured
  }
  try {
    const commit = await resolveCommit(gitDir, revision)
    const original = await measure(gitDir, commit)
    const tables = [speedTable(original)]
    if (scale > 1) {
      const large = join(scratch, 'enlarged')
      tables.push(speedTable(await measure(large, await enlarge(gitDir, commit, scale, large)), original))
    }
    const machine = `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0]?.toFixed(1)}`
    return [...tables, `Medians of ${rounds} rounds, ${queries.length} queries, on ${machine}.`].join('\n\n')
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}
