import { execFileSync } from 'node:child_process'

interface Process {
  pid: number
  parent: number
  command: string
}

export function descendants(pid: number | undefined): Process[] {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .map(([id, parent, ...args]) => ({ pid: Number(id), parent: Number(parent), command: args.join(' ') }))
  const below = (parent: number | undefined): Process[] =>
    table.filter((row) => row.parent === parent).flatMap((row) => [row, ...below(row.pid)])
  return below(pid)
}
