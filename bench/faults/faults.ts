import type { Command } from 'commander'
import { markdownTable } from '@/bench/tables'
import type { FaultOptions } from './run'

export function registerFaultsBench(program: Command, positive: (text: string) => number): void {
  program
    .command('faults')
    .description('break every part while members and agents work, then check the history; fails if anything is amiss')
    .option('--faults <count>', 'how many to inflict', positive, 50)
    .option('--commands <count>', 'go on until this many are acknowledged', positive, 5_001)
    .option('--seed <text>', 'fixes the order and spacing of the faults', 'groundplan')
    .option('--json', 'print the figures as JSON')
    .action(async (options: FaultOptions & { json?: boolean }) => {
      const { ensurePrismaClient } = await import('@/lib/cli/build/prisma-client')
      await ensurePrismaClient()
      const { runFaults } = await import('./run')
      const figures = await runFaults(options, console.error)
      const rows = Object.entries(figures).map(([name, count]) => [name, String(count)])
      console.log(options.json ? JSON.stringify(figures) : markdownTable(['Figure', 'Measured'], rows))
      if (figures.lost + figures.duplicated + figures.gateBypasses + figures.stuckJobs > 0) process.exitCode = 1
    })
}
