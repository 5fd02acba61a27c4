import { spawn, spawnSync, type ChildProcess, type SpawnOptions } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { poll } from '@/lib/cli/poll'
import { freePort } from '@/lib/cli/ports'
import { projectRoot } from '@/lib/cli/project-root'
import { accountVariables } from '@/lib/server/auth/settings'

export type Variables = Record<string, string>

/** The real product, run by its launcher, on a port and a data folder of its own. */
export class Product {
  /** Everything that the launcher and its children have printed, over all starts. */
  log = ''
  /** What the latest start has printed. */
  output = ''
  launcher?: ChildProcess
  subcommand: 'start' | 'demo' = 'start'
  /** Flags for it. */
  flags: string[] = []
  command = path.join(projectRoot, 'bin/groundplan.mjs')
  /** Starts it with `npm start` in its place, instead of by the command. */
  byNpm = false
  /** Where, and as whom, it is started. */
  place: Pick<SpawnOptions, 'cwd' | 'uid' | 'gid'> = {}
  private exited: Promise<unknown> = Promise.resolve()

  private constructor(
    private readonly folder: string,
    private variables: Variables,
  ) {}

  /** Does not start it. Repositories under the temporary folder may be connected. */
  static async create(variables: Variables = {}) {
    const folder = mkdtempSync(path.join(os.tmpdir(), 'groundplan-e2e-'))
    return new Product(folder, {
      HOST: '127.0.0.1',
      PORT: String(await freePort()),
      GROUNDPLAN_DATA_DIR: path.join(folder, 'data'),
      GROUNDPLAN_LOCAL_ROOTS: os.tmpdir(),
      // Empty rather than absent, so that neither the developer's shell nor their .env fills them in.
      DATABASE_URL: '',
      GROUNDPLAN_URL: '',
      GROUNDPLAN_SECRET: '',
      GROUNDPLAN_SEARXNG_URL: '',
      GROUNDPLAN_BRAVE_API_KEY: '',
      ...Object.fromEntries(Object.keys(accountVariables.shape).map((name) => [name, ''])),
      ...variables,
    })
  }

  get url() {
    return `http://127.0.0.1:${this.variables.PORT}`
  }

  get dataDir() {
    return this.variables.GROUNDPLAN_DATA_DIR!
  }

  get setupLink() {
    const link = /one-time link.*\s+(http\S+)/.exec(this.output)?.[1]
    if (!link) throw new Error(`No one-time link was printed:\n${this.output}`)
    return link
  }

  /** The embedded database, while it runs. */
  get database() {
    const read = (file: string) => readFileSync(path.join(this.dataDir, file), 'utf8').split('\n')
    const [pid, , , port] = read('postgres/data/postmaster.pid')
    return {
      pid: Number(pid),
      url: `postgresql://groundplan:${read('postgres.password')[0]}@127.0.0.1:${port}/groundplan`,
    }
  }

  get running() {
    return this.launcher?.exitCode === null && this.launcher.signalCode === null
  }

  /** Runs another command with the same settings. */
  run(...args: string[]) {
    const env = { ...process.env, ...this.variables }
    const { status, stdout, stderr } = spawnSync(process.execPath, [this.command, ...args], { env, encoding: 'utf8' })
    return { status, output: stdout || stderr }
  }

  /** Runs `groundplan start` without waiting for it. The variables stay for later starts. */
  spawn(variables: Variables = {}) {
    this.variables = { ...this.variables, ...variables }
    this.output = ''
    const [program, ...args] = this.byNpm ? ['npm', 'start', '--'] : [process.execPath, this.command, this.subcommand]
    const launcher = spawn(program, [...args, ...this.flags], {
      ...this.place,
      // As if by `npm start`, so that it stops when the test run is killed.
      env: { ...process.env, npm_lifecycle_event: 'start', ...this.variables },
      stdio: ['ignore', 'pipe', 'pipe'],
    })
    for (const stream of [launcher.stdout, launcher.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        this.output += text
        this.log += text
      })
    }
    this.launcher = launcher
    this.exited = new Promise((resolve) => launcher.once('close', resolve))
  }

  /** Waits until it has printed its link. */
  async start(variables: Variables = {}) {
    this.spawn(variables)
    const ready = () =>
      /Groundplan is ready[^]*\n {2}http\S+\n|The worker has started|Ctrl-C stops the demo/.test(this.output)
    await poll(() => ready() || !this.running, 600_000)
    if (!ready()) throw new Error(`Groundplan did not start:\n${this.output}`)
  }

  /** Waits until the launcher, the web server and the worker have all ended, and returns the launcher's exit code. */
  async exitCode() {
    await this.exited
    return this.launcher?.exitCode
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.launcher?.kill(signal)
    return this.exitCode()
  }

  /** Keeps the port and the data. */
  async restart(variables: Variables = {}) {
    await this.stop()
    await this.start(variables)
  }

  async dispose() {
    await this.stop()
    rmSync(this.folder, { recursive: true, force: true })
  }
}
