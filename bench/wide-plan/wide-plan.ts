import type { Command } from 'commander'
import { print, report } from '@/bench/command-line'
import { markdownTable } from '@/bench/tables'

const TARGETS = { tickTimeRatio: 3, tickBytesRatio: 1.5, bystanderRatio: 3 }
type Figures = Record<keyof typeof TARGETS | 'burstStallRatio', number>

const ratio = (over: number, under: number): number => Number((over / under).toFixed(2))
const ms = (milliseconds: number): string => `${milliseconds.toFixed(1)} ms`

async function measure(): Promise<Figures> {
  // The server's modules need its generated client, which the other benchmarks can do without.
  const { ensurePrismaClient } = await import('@/lib/cli/build/prisma-client')
  await ensurePrismaClient()
  const [{ startCluster }, { measureWidePlan }] = await Promise.all([
    import('@/bench/cluster/cluster'),
    import('./measure'),
  ])
  report('Starting an instance, after a build if the sources have changed')
  const cluster = await startCluster(1)
  try {
    const { narrowTick, wideTick, idleReadMs, busyReadMs, ...rest } = await measureWidePlan(cluster)
    report(`  a tick: ${ms(narrowTick.ms)} to ${ms(wideTick.ms)}, ${narrowTick.bytes} to ${wideTick.bytes} bytes`)
    report(`  a read: ${ms(idleReadMs)} idle, ${ms(busyReadMs)} while an agent completed ${rest.agentTasks} tasks`)
    report(`  12 claims at once: ${ms(rest.burstMs)}, and the slowest read meanwhile ${ms(rest.burstReadMs)}`)
    return {
      tickTimeRatio: ratio(wideTick.ms, narrowTick.ms),
      tickBytesRatio: ratio(wideTick.bytes, narrowTick.bytes),
      bystanderRatio: ratio(busyReadMs, idleReadMs),
      burstStallRatio: ratio(rest.burstReadMs, rest.burstMs),
    }
  } finally {
    await cluster.stop()
  }
}

export function registerWidePlanBench(program: Command): void {
  program
    .command('wide-plan')
    .description('compare a plan of 1,000 tasks with one of 100, and its weight on others; fails if a target is missed')
    .option('--json', 'print the figures as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const figures = await measure()
      const most = new Map(Object.entries(TARGETS))
      const rows = Object.entries(figures).map(([name, value]) => [name, String(value), String(most.get(name) ?? '')])
      print(json ? JSON.stringify(figures) : markdownTable(['Figure', 'Measured', 'At most'], rows))
      if (Object.entries(figures).some(([name, value]) => value > (most.get(name) ?? Infinity))) process.exitCode = 1
    })
}
