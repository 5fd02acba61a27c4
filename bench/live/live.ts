import { InvalidArgumentError, type Command } from 'commander'
import { markdownTable } from '@/bench/tables'

interface LiveOptions {
  clients: number
  instances: number
  seconds: number
  plans: number
  rounds: number
  json?: boolean
}

const TARGETS = { lost: 0, duplicated: 0, diverged: 0, visibleP95Ratio: 2, loadedRatio: 4, tenfoldRatio: 1.3 }
type Figures = Record<keyof typeof TARGETS | 'clients' | 'instances', number>

const report = (line: string): void => void process.stderr.write(`${line}\n`)
const ratio = (over: number, under: number): number => Number((over / under).toFixed(2))
const ms = (milliseconds: number): string => `${milliseconds.toFixed(1)} ms`

async function measure(options: LiveOptions): Promise<Figures> {
  const { clients, instances, seconds, plans } = options
  // The server's modules need its generated client, which the other benchmarks can do without.
  const { ensurePrismaClient } = await import('@/lib/cli/build/prisma-client')
  await ensurePrismaClient()
  const [{ startCluster }, { seedPlans, seedWorkspace }, { CLIENTS_A_PLAN, measureLoad }, { measureGrowth }] =
    await Promise.all([
      import('@/bench/cluster/cluster'),
      import('@/bench/cluster/seed'),
      import('./load'),
      import('./growth'),
    ])
  if (clients % CLIENTS_A_PLAN !== 0)
    throw new InvalidArgumentError(`--clients must be a multiple of ${CLIENTS_A_PLAN}.`)

  report(`Starting ${instances} instances, after a build if the sources have changed`)
  const cluster = await startCluster(instances)
  try {
    const place = await seedWorkspace(cluster, clients)
    await seedPlans(cluster, place, 0, plans)
    report(`Writing for ${seconds} s among ${clients} clients`)
    const { lost, duplicated, diverged, ...load } = await measureLoad(cluster, place, seconds)
    report(`  ${load.writes} writes, which made pages fetch ${load.fetches} reads`)
    report(`  p95: idle reply ${ms(load.idleP95)}, loaded reply ${ms(load.replyP95)}, visible ${ms(load.visibleP95)}`)
    report(`Growing from ${plans} to ${10 * plans} plans`)
    const { small, large } = await measureGrowth(cluster, place, options)
    report(`  medians: board ${ms(small.board)} to ${ms(large.board)}, plan ${ms(small.plan)} to ${ms(large.plan)}`)
    return {
      clients,
      instances,
      lost,
      duplicated,
      diverged,
      visibleP95Ratio: ratio(load.visibleP95, load.replyP95),
      loadedRatio: ratio(load.replyP95, load.idleP95),
      tenfoldRatio: Math.max(ratio(large.board, small.board), ratio(large.plan, small.plan)),
    }
  } finally {
    await cluster.stop()
  }
}

export function registerLiveBench(program: Command, positive: (text: string) => number): void {
  program
    .command('live')
    .description('put a team on several instances, and measure live updates and growth; fails if a target is missed')
    .option('--clients <count>', 'open pages, ten to a plan, one of which writes', positive, 200)
    .option('--instances <count>', 'web servers on the one database', positive, 2)
    .option('--seconds <count>', 'how long the writing goes on', positive, 30)
    .option('--plans <count>', 'plans in the workspace before it grows tenfold', positive, 1_000)
    .option('--rounds <count>', 'how often each page is timed at each size', positive, 100)
    .option('--json', 'print the figures as JSON')
    .action(async (options: LiveOptions) => {
      const figures = await measure(options)
      const targets = Object.entries(TARGETS).map(([name, most]) => ({
        name,
        most,
        value: figures[name as keyof Figures],
      }))
      const rows = targets.map(({ name, value, most }) => [name, String(value), String(most)])
      process.stdout.write(
        `${options.json ? JSON.stringify(figures) : markdownTable(['Figure', 'Measured', 'At most'], rows)}\n`,
      )
      if (!targets.every(({ value, most }) => value <= most)) process.exitCode = 1
    })
}
