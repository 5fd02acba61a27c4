import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Command } from 'commander'
import { missedFiles } from '@/lib/grounding/verify/missed-files'
import { verifyChange } from '@/lib/grounding/verify/verify-change'
import { realChanges } from '@/lib/repo/git/real-changes'
import { resolveCommit } from '@/lib/repo/git/resolve-commit'
import { runGit } from '@/lib/repo/git/run-git'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import { positive, print } from './command-line'
import { quantile } from './speed'
import { markdownTable } from './tables'

const FILES = 100
const FILES_EACH = 5

/** The newest run of commits that change about that many files together. */
async function newestChange(gitDir: string, head: string): Promise<{ base: string; head: string; paths: string[] }> {
  for (let count = 1; ; count++) {
    const base = await resolveCommit(gitDir, `${head}~${count}`)
    const changes = (await realChanges(gitDir, [{ from: base, to: head }])).get(head) ?? []
    if (changes.length > FILES * 1.1) return newestChange(gitDir, base)
    if (changes.length >= FILES) return { base, head, paths: changes.map(({ path }) => path) }
  }
}

function planFor(paths: string[]): string {
  const tasks = Array.from({ length: FILES / FILES_EACH }, (_, at) => {
    const own = paths.slice(at * FILES_EACH, (at + 1) * FILES_EACH).map((path) => `\`${path}\``)
    return `- [x] Add \`timePart${at}\` to report the time\n  - Modify: ${own.join(', ')}`
  })
  return ['# Report where the time goes\n', ...tasks].join('\n')
}

async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

async function measure(gitDir: string, count: number, indexDir: string): Promise<string> {
  const { base, head, paths } = await newestChange(gitDir, await resolveCommit(gitDir, 'HEAD'))
  const snapshot = await openSnapshot({ gitDir, commit: base, indexDir })
  const request = { text: planFor(paths), path: null, gitDir, base, head }
  async function verify(): Promise<void> {
    const verified = await verifyChange(request)
    if (!verified.tasks.some(({ backed }) => backed)) throw new Error('The change backed no task of its own plan.')
    await missedFiles(verified, snapshot)
  }
  await verify()
  const rounds: { diff: number; verify: number }[] = []
  // Each round has its own baseline, so that a change in load falls on both sides.
  while (rounds.length < count)
    rounds.push({
      diff: await elapsed(() => runGit({ gitDir, args: ['diff'], values: [base, head] })),
      verify: await elapsed(verify),
    })
  const median = (of: (round: (typeof rounds)[number]) => number): number => quantile(rounds.map(of), 0.5)
  const times = [median(({ diff }) => diff), median((round) => round.verify)].map((time) => `${Math.round(time)} ms`)
  const ratio = median((round) => round.verify / round.diff).toFixed(2)
  return markdownTable(
    ['Files', 'Changed', 'git diff', 'Verifying', 'Ratio'],
    [[`${snapshot.files.length}`, `${paths.length}`, ...times, ratio]],
  )
}

export function registerVerifySpeedBench(program: Command): void {
  program
    .command('verify-speed')
    .description('time verifying a change of 100 files against git diff of it')
    .argument('<repo>', 'a clone or a bare repository')
    .option('--rounds <count>', 'how often to repeat everything', positive, 15)
    .action(async (gitDir: string, { rounds }: { rounds: number }) => {
      const indexDir = await mkdtemp(join(tmpdir(), 'groundplan-speed-'))
      try {
        print(await measure(gitDir, rounds, indexDir))
      } finally {
        await rm(indexDir, { recursive: true, force: true })
      }
    })
}
