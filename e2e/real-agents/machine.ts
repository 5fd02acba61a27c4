import { execFileSync, spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { cacheFolder } from '@/lib/cli/files'
import { projectRoot } from '@/lib/cli/project-root'

const PROGRAMS = {
  claude: { name: '@anthropic-ai/claude-code', version: '2.1.358', script: 'cli-wrapper.cjs' },
  codex: { name: '@openai/codex', version: '0.177.4', script: 'bin/codex.js' },
  gemini: { name: '@google/gemini-cli', version: '0.72.0', script: 'bundle/gemini.js' },
}
export type Program = keyof typeof PROGRAMS

/** Downloads a program once, outside the project, and gives its script. */
function installed(program: Program) {
  const { name, version, script } = PROGRAMS[program]
  const prefix = path.join(cacheFolder('agents'), `${program}-${version}`)
  const done = path.join(prefix, 'installed')
  if (!existsSync(done)) {
    // Another worker may be downloading it too, or running it already.
    const own = `${prefix}.${process.pid}`
    const flags = ['--prefix', own, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']
    execFileSync('npm', ['install', ...flags, `${name}@${version}`], { stdio: 'inherit' })
    writeFileSync(path.join(own, 'installed'), '')
    if (existsSync(done)) rmSync(own, { recursive: true })
    else renameSync(own, prefix)
  }
  return path.join(prefix, 'node_modules', name, script)
}

/** A developer's machine: an empty home, a clone, and `groundplan` and one agent on the PATH. */
export class Machine {
  readonly home = mkdtempSync(path.join(os.tmpdir(), 'groundplan-home-'))
  readonly clone = path.join(this.home, 'shop')
  readonly env: Record<string, string>
  /** Everything that its programs have printed. */
  log = ''
  private readonly children: ChildProcess[] = []

  constructor(origin: string, program: Program, proxy: string) {
    const bin = path.join(this.home, 'bin')
    mkdirSync(bin)
    symlinkSync(path.join(projectRoot, 'bin/groundplan.mjs'), path.join(bin, 'groundplan'))
    writeFileSync(path.join(bin, program), `#!/bin/sh\nexec node '${installed(program)}' "$@"\n`, { mode: 0o755 })
    // Nothing else of the developer's environment is passed on, so no account of theirs can be used.
    this.env = {
      HOME: this.home,
      PATH: `${bin}${path.delimiter}${process.env.PATH}`,
      HTTP_PROXY: proxy,
      HTTPS_PROXY: proxy,
      NO_PROXY: '127.0.0.1',
    }
    execFileSync('git', ['clone', '--quiet', origin, this.clone], { env: this.env })
  }

  write(file: string, text: string) {
    mkdirSync(path.dirname(path.join(this.home, file)), { recursive: true })
    writeFileSync(path.join(this.home, file), text)
  }

  /** Starts a program in the clone. `onMessage` gets each line that it prints as JSON. */
  start(command: string, args: string[], onMessage: (message) => void = () => undefined) {
    const child = spawn(command, args, { cwd: this.clone, env: this.env, detached: true })
    this.children.push(child)
    child.stderr.setEncoding('utf8').on('data', (text) => (this.log += text))
    createInterface({ input: child.stdout }).on('line', (line) => {
      this.log += `${line}\n`
      if (line.startsWith('{"')) onMessage(JSON.parse(line))
    })
    const exitCode = once(child, 'close').then(([code]) => code)
    return {
      exitCode,
      stdin: child.stdin,
      send: (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`),
    }
  }

  /** Runs lines as a person would paste them, answering yes, and keeps what they export. */
  async paste(lines: string) {
    const { stdin, exitCode } = this.start('sh', ['-ec', `${lines}\nenv > ~/variables`])
    stdin.on('error', () => undefined).end('y\n')
    if ((await exitCode) !== 0) throw new Error(`This failed:\n${lines}\n${this.log}`)
    const variables = readFileSync(path.join(this.home, 'variables'), 'utf8')
    for (const [, name, value] of variables.matchAll(/^(GROUNDPLAN_\w+)=(.*)$/gm)) this.env[name!] = value!
  }

  async dispose() {
    for (const child of this.children.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null)) {
      process.kill(-child.pid!, 'SIGKILL')
      await once(child, 'exit')
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 3 })
  }
}
