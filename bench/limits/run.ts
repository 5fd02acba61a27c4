import { execFileSync } from 'node:child_process'
import { projectRoot } from '@/lib/cli/project-root'
import { makeDesign } from '@/lib/engine/testing/make-plan'
import { editedInGit, fileProbes, givenFile, imported } from './file-probes'
import { makeMemoryCap, type MemoryCap } from './memory-cap'
import { ordinaryEdit, planProbes } from './plan-probes'
import { faultOf, type Probe, type Row, type Way } from './probe'
import { connected, repositoryProbes, searched } from './repository-probes'
import { checklist } from './samples'
import { startSite, workerIsDone, type Site } from './site'

const SAMPLE_MS = 20

export interface LimitOptions {
  only?: string
  cgroup: boolean
}

export interface LimitFigures {
  memory: MemoryCap['method']
  peakMB: number
  /** Processes that the kernel ended for lack of memory. */
  killed: number
  ordinaryMs: Partial<Record<Way, number>>
  amiss: string[]
  probes: Row[]
}

function ordinaryCommand(site: Site, way: Way, round: number): ReturnType<Probe['prepare']> {
  if (way === 'import') return imported(site, checklist(3))
  if (way === 'command line') return givenFile(site, ['audit'], checklist(3))
  if (way === 'git') return editedInGit(site, makeDesign(), { ...makeDesign(), approach: 'Keep them.' })
  if (way === 'fetch') return connected(site, 100)
  if (way === 'search') return searched(site, 100 + round)
  return ordinaryEdit(site, way)()
}

/** The median of three, which leaves out the first one's cold start. */
async function ordinaryMsOf(site: Site, way: Way): Promise<number> {
  const times: number[] = []
  while (times.length < 3) {
    const send = await ordinaryCommand(site, way, times.length)
    const began = performance.now()
    const refusal = await send()
    if (refusal !== null) throw new Error(`An ordinary command (${way}) was refused: ${refusal}`)
    times.push(performance.now() - began)
    await workerIsDone(site)
  }
  return Math.round(times.sort((a, b) => a - b)[1] ?? 0)
}

async function measure(site: Site, { limit, way, size, names, prepare }: Probe, ordinaryMs: number): Promise<Row> {
  let [peak, ms] = [site.cap.usedBytes(), 0]
  const sampling = setInterval(() => (peak = Math.max(peak, site.cap.usedBytes())), SAMPLE_MS)
  let message: string | null = null
  let error: string | null = null
  try {
    const send = await prepare()
    const began = performance.now()
    message = await send()
    ms = Math.round(performance.now() - began)
    // What an accepted command sets going must fit under the cap too.
    await workerIsDone(site)
  } catch (thrown) {
    error = thrown instanceof Error ? thrown.message : String(thrown)
  }
  clearInterval(sampling)
  const outcome = { refused: message !== null, namesLimit: names.test(message ?? ''), message, error }
  return {
    limit,
    way,
    size,
    ...outcome,
    ms,
    ratio: Number((ms / ordinaryMs).toFixed(1)),
    peakMB: Math.round(peak / 1e6),
  }
}

async function probeAll(site: Site, { only }: LimitOptions, report: (line: string) => void): Promise<LimitFigures> {
  const all = [...planProbes(site), ...fileProbes(site), ...repositoryProbes(site)]
  const chosen = all.filter(({ limit, way }) => only === undefined || only === limit || only === way)
  if (chosen.length === 0) throw new Error(`No limit or way is named "${only}".`)
  const ordinaryMs: LimitFigures['ordinaryMs'] = {}
  const [probes, amiss]: [Row[], string[]] = [[], []]
  for (const probe of chosen) {
    const row = await measure(site, probe, (ordinaryMs[probe.way] ??= await ordinaryMsOf(site, probe.way)))
    const [name, fault] = [`${row.limit}, ${row.size}, by ${row.way}`, faultOf(row)]
    report(`${name}: ${row.ms} ms, ${row.peakMB} MB${fault === null ? '' : `; ${fault}`}`)
    probes.push(row)
    if (fault !== null) amiss.push(`${name} ${fault}`)
  }
  const killed = site.cap.killed()
  if (killed > 0) amiss.push(`${killed} processes were ended for lack of memory`)
  amiss.push(...(site.product.log.match(/^The .* stopped .*/gm) ?? []))
  const peakMB = Math.max(...probes.map((row) => row.peakMB))
  return { memory: site.cap.method, peakMB, killed, ordinaryMs, amiss, probes }
}

export async function runLimits(options: LimitOptions, report: (line: string) => void): Promise<LimitFigures> {
  // A build needs more than the cap, and is no part of running.
  execFileSync(process.execPath, ['bin/groundplan.mjs', 'build'], { cwd: projectRoot, stdio: ['ignore', 2, 2] })
  const cap = makeMemoryCap(options.cgroup)
  const endings: (() => unknown)[] = [cap.release]
  async function stop(): Promise<void> {
    for (const step of endings.splice(0).reverse()) await step()
  }
  // A cgroup outlives its processes.
  process.once('SIGINT', () => void stop().finally(() => process.exit(130)))
  try {
    return await probeAll(await startSite(cap, (step) => endings.push(step)), options, report)
  } finally {
    await stop()
  }
}
