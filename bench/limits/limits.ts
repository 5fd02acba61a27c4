import type { Command } from 'commander'
import { markdownTable } from '@/bench/tables'
import type { LimitFigures, LimitOptions } from './run'

const HEADER = ['Limit', 'Way', 'Size', 'Refused', 'Names the limit', 'Time ratio', 'Peak MB']
const METHODS = { cgroup: 'A cgroup enforced the cap.', sampled: 'No cgroup was used: memory was only sampled.' }

function describe({ probes, memory, amiss }: LimitFigures): string {
  const yes = (is: boolean): string => (is ? 'yes' : 'no')
  const rows = probes.map(({ limit, way, size, refused, namesLimit, ratio, peakMB }) =>
    [limit, way, size, yes(refused), refused ? yes(namesLimit) : '', ratio, peakMB].map(String),
  )
  return [markdownTable(HEADER, rows), '', METHODS[memory], ...amiss.map((fault) => `Amiss: ${fault}`)].join('\n')
}

export function registerLimitsBench(program: Command): void {
  program
    .command('limits')
    .description(
      'send what is at, just past and far past each limit, under a 1 GB memory cap; fails if anything is amiss',
    )
    .option('--only <name>', 'one limit or one way, as the table names it')
    .option('--no-cgroup', 'only sample memory, even where the cap could be enforced')
    .option('--json', 'print the figures as JSON')
    .action(async (options: LimitOptions & { json?: boolean }) => {
      const { ensurePrismaClient } = await import('@/lib/cli/build/prisma-client')
      await ensurePrismaClient()
      const { runLimits } = await import('./run')
      const figures = await runLimits(options, console.error)
      console.log(options.json ? JSON.stringify(figures) : describe(figures))
      if (figures.amiss.length > 0) process.exitCode = 1
    })
}
