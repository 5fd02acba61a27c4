import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { poll } from '@/lib/cli/poll'

export const CAP_BYTES = 1_000_000_000

export interface MemoryCap {
  /** `sampled`: nothing is enforced, and the peaks alone are held against the cap. */
  method: 'cgroup' | 'sampled'
  /** Puts a process under the cap, and with it all that it starts from now on. */
  admit: (pid: number) => void
  /** Without the cache of files, which the kernel gives back on demand. */
  usedBytes: () => number
  killed: () => number
  release: () => Promise<void>
}

const VERSIONS = [
  {
    line: /^\d+:memory:(.*)/m,
    root: '/sys/fs/cgroup/memory',
    limit: 'memory.limit_in_bytes',
    swap: ['memory.memsw.limit_in_bytes', CAP_BYTES],
    own: 'rss',
    events: 'memory.oom_control',
  },
  {
    line: /^0::(.*)/m,
    root: '/sys/fs/cgroup',
    limit: 'memory.max',
    swap: ['memory.swap.max', 0],
    own: 'anon',
    events: 'memory.events',
  },
] as const

function figureIn(file: string, name: string): number {
  return Number(new RegExp(`^${name}:? +(\\d+)`, 'm').exec(readFileSync(file, 'utf8'))?.[1] ?? 0)
}

/** A group inside our own, so that whatever bounds this process bounds it too. */
function makeCgroup(): MemoryCap | null {
  const groups = readFileSync('/proc/self/cgroup', 'utf8')
  const version = VERSIONS.find(({ line }) => line.test(groups))
  if (!version) return null
  const folder = path.join(version.root, version.line.exec(groups)?.[1] ?? '', `groundplan-${randomUUID()}`)
  const file = (name: string): string => path.join(folder, name)
  try {
    mkdirSync(folder)
    writeFileSync(file(version.limit), String(CAP_BYTES), { flag: 'r+' })
    if (existsSync(file(version.swap[0]))) writeFileSync(file(version.swap[0]), String(version.swap[1]))
  } catch {
    if (existsSync(folder)) rmdirSync(folder)
    return null
  }
  return {
    method: 'cgroup',
    admit: (pid) => writeFileSync(file('cgroup.procs'), String(pid)),
    usedBytes: () => figureIn(file('memory.stat'), version.own) + figureIn(file('memory.stat'), 'shmem'),
    killed: () => figureIn(file(version.events), 'oom_kill'),
    async release() {
      await poll(() => readFileSync(file('cgroup.procs'), 'utf8') === '', 10_000)
      rmdirSync(folder)
    },
  }
}

function bytesOfFamily(pid: number): number {
  try {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean)
    const own = ['Pss_Anon', 'Pss_Shmem'].map((name) => 1024 * figureIn(`/proc/${pid}/smaps_rollup`, name))
    return [...own, ...children.map((child) => bytesOfFamily(Number(child)))].reduce((sum, bytes) => sum + bytes)
  } catch {
    // It has ended.
    return 0
  }
}

export function makeMemoryCap(useCgroup: boolean): MemoryCap {
  if (process.platform !== 'linux') throw new Error('Memory is measured through /proc, so this needs Linux.')
  const admitted = new Set<number>()
  return (
    (useCgroup ? makeCgroup() : null) ?? {
      method: 'sampled',
      admit: (pid) => void admitted.add(pid),
      usedBytes: () => [...admitted].reduce((sum, pid) => sum + bytesOfFamily(pid), 0),
      killed: () => 0,
      release: () => Promise.resolve(),
    }
  )
}
