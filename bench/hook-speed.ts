import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { cpus, loadavg, tmpdir } from 'node:os'
import { extname, join, resolve } from 'node:path'
import type { Command } from 'commander'
import { projectRoot } from '@/lib/cli/project-root'
import { listWorkTree } from '@/lib/repo/git/work-tree'
import { positive, print } from './command-line'
import { quantile } from './speed'
import { markdownTable } from './tables'

const STEPS = 8
const CODE = /\.(?:py|tsx?|jsx?|go|rs|rb|java)$/

interface Case {
  name: string
  args: string[]
  event?: object
  /** So that a quick failure is not timed as an answer. */
  expected: RegExp
}

interface Timing {
  wall: number
  processor: number
}

/** In the manner of an agent's plan mode. Each step names a file, and a long name that the file holds. */
function planFor(root: string, files: string[], spell: (path: string, at: number) => string): string {
  const steps = files.map((path, at) => {
    const name = /\b[a-z]+(?:_[a-z]+|[A-Z][a-z]+)+(?=\()/.exec(readFileSync(join(root, path), 'utf8'))?.[0]
    return [
      `### ${at + 1}. Report the time that part ${at + 1} takes`,
      `Modify \`${spell(path, at)}\`:`,
      `- Update ${name ? `\`${name}()\`` : 'the entry point'} to note when it starts and when it ends.\n- Keep its result and its errors as they are.`,
    ].join('\n\n')
  })
  const opening = '# Report where the time goes\n\n## Context\n\nA slow run gives no hint of its cause.\n\n## Changes'
  return [opening, ...steps, '## Verification\n\n1. Run the tests.\n2. Read the report of a slow run.\n'].join('\n\n')
}

function casesFor(root: string, all: string[], scratch: string): Case[] {
  const code = all.filter((path) => CODE.test(path)).sort()
  if (code.length < STEPS) throw new Error(`Give a work tree with at least ${STEPS} source files.`)
  const files = code.filter((_, at) => at % Math.floor(code.length / STEPS) === 0).slice(-STEPS)
  const right = planFor(root, files, (path) => path)
  const wrong = planFor(root, files, (path, at) => (at % 4 === 1 ? path.replace(CODE, `xx${extname(path)}`) : path))
  const transcript = join(scratch, 'transcript.jsonl')
  const said = (role: string): string => JSON.stringify({ payload: { role, content: [{ text: 'word '.repeat(200) }] } })
  writeFileSync(transcript, `${said('user')}\n${said('assistant')}\n`.repeat(5_000))
  const claude = (plan: string): object => ({ hook_event_name: 'PreToolUse', tool_input: { plan } })
  return [
    { name: '`--help`', args: ['--help'], expected: /^Usage:/ },
    { name: 'a right plan', args: ['hook', 'claude-code'], event: claude(right), expected: /^{}|found no errors/ },
    { name: 'two wrong paths', args: ['hook', 'claude-code'], event: claude(wrong), expected: /found 2 errors/ },
    {
      name: 'a name that no file holds',
      args: ['hook', 'claude-code'],
      event: claude(`${right}\nReuse the existing \`noteTimeOfPart()\`.`),
      expected: /noteTimeOfPart is not in the code/,
    },
    {
      name: 'a turn of Codex with no plan',
      args: ['hook', 'codex'],
      event: { transcript_path: transcript },
      expected: /^{}/,
    },
  ]
}

/** The shell's `time` counts git's processor time with Node's. */
function time({ args, event, expected }: Case, root: string, scratch: string): Timing {
  const command = [process.execPath, join(projectRoot, 'bin/groundplan.mjs'), ...args]
  const { stdout, stderr } = spawnSync('bash', ['-c', 'time "$@"', 'bash', ...command], {
    input: event && JSON.stringify({ ...event, cwd: root, session_id: randomUUID() }),
    env: { ...process.env, GROUNDPLAN_BOARD: '', GROUNDPLAN_DATA_DIR: scratch, TIMEFORMAT: '%3R %3U %3S', LC_ALL: 'C' },
    encoding: 'utf8',
  })
  if (!expected.test(stdout)) throw new Error(`groundplan ${args.join(' ')} answered: ${stdout}${stderr}`)
  const [wall = NaN, user = NaN, system = NaN] = stderr.trim().split(/\s/).slice(-3).map(Number)
  return { wall: wall * 1000, processor: (user + system) * 1000 }
}

async function measure(root: string, count: number, scratch: string): Promise<string> {
  const files = await listWorkTree(root)
  const cases = casesFor(root, files, scratch)
  // The first round warms the caches. Each has its own baseline, so that a change in load falls on both sides.
  const rounds = Array.from({ length: count + 1 }, () => cases.map((each) => time(each, root, scratch))).slice(1)
  const median = (of: (round: Timing[]) => number): number => quantile(rounds.map(of), 0.5)
  const cells = (at: number, key: keyof Timing): string[] => [
    `${median((round) => round[at]?.[key] ?? NaN).toFixed(0)} ms`,
    median((round) => (round[at]?.[key] ?? NaN) / (round[0]?.[key] ?? NaN)).toFixed(2),
  ]
  const rows = cases.map(({ name }, at) => [name, ...cells(at, 'wall'), ...cells(at, 'processor')])
  const table = markdownTable([`${files.length} files`, 'Elapsed', 'Ratio', 'Processor time', 'Ratio'], rows)
  const machine = `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0]?.toFixed(1)}`
  return `${table}\n\nMedians of ${count} rounds, on ${machine}.`
}

export function registerHookSpeedBench(program: Command): void {
  program
    .command('hook-speed')
    .description('time the plan hook, with no server, against groundplan --help')
    .argument('<work-tree>', 'the top folder of a clone')
    .option('--rounds <count>', 'how often to repeat everything', positive, 21)
    .action(async (folder: string, { rounds }: { rounds: number }) => {
      const scratch = mkdtempSync(join(tmpdir(), 'groundplan-hook-speed-'))
      try {
        print(await measure(resolve(folder), rounds, scratch))
      } finally {
        rmSync(scratch, { recursive: true, force: true })
      }
    })
}
